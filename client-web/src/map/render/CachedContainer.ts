/** Caches the rendering of a Pixi container in a texture. */

import { Container, Matrix, type Renderer, RenderTexture, Sprite, Texture } from "pixi.js";
import { CELL } from "../../geometry/grid";
import { type Camera, camera } from "../camera";
import { isSoftwareWebgl } from "./softwareWebgl";

export class CachedContainer extends Container {
  private readonly picture = new Sprite();
  private target: RenderTexture | null = null;
  /** The camera of the last frame, or null if the content has changed since. */
  private lastCamera: Camera | null = null;

  constructor(private readonly content: Container) {
    super({ children: [content] });
    content.enableRenderGroup();
  }

  invalidate(): void {
    this.lastCamera = null;
  }

  /**
   * Chooses between the content and its picture. The picture is taken at the second identical
   * frame, since it would be wasted while each frame differs.
   */
  prepare(renderer: Renderer, worthwhile: boolean): void {
    const unchanged = this.lastCamera === camera.value;
    this.lastCamera = camera.value;
    const wanted = unchanged && worthwhile ? this.picture : this.content;
    if (wanted.parent === this) return;
    this.removeChildren();
    if (wanted === this.picture) this.capture(renderer);
    this.addChild(wanted);
  }

  private capture(renderer: Renderer): void {
    const [{ width, height }, { resolution }] = [renderer.screen, renderer];
    let target = this.target;
    if (
      target?.width !== width ||
      target.height !== height ||
      target.source.resolution !== resolution
    ) {
      target?.destroy(true);
      const options = { antialias: !isSoftwareWebgl(), scaleMode: "nearest" } as const;
      target = this.target = RenderTexture.create({ width, height, resolution, ...options });
    }
    const { x, y, zoom } = camera.value;
    const transform = new Matrix(zoom / CELL, 0, 0, zoom / CELL, x, y);
    renderer.render({ container: this.content, target, transform, clearColor: [0, 0, 0, 0] });

    // Without a graphics card, even a clear pixel costs, so only the part in use is shown.
    const used = this.content.getLocalBounds().clone();
    used.applyMatrix(transform);
    const frame = used.rectangle.pad(2).ceil().fit(renderer.screen);
    const old = this.picture.texture;
    this.picture.texture = new Texture({ source: target.source, frame });
    if (old !== Texture.EMPTY) old.destroy();
    this.picture.scale.set(CELL / zoom);
    this.picture.position.copyFrom(transform.applyInverse(frame));
  }
}
