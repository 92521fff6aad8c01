/** A container that is costly to draw, shown as one picture for as long as nothing alters it. */

import { Container, Matrix, type Renderer, RenderTexture, Sprite, Texture } from "pixi.js";
import { CELL } from "../../geometry/grid";
import { type Camera, camera } from "../camera";
import { isSoftware } from "./softwareWebgl";

export class CachedContainer extends Container {
  private readonly picture = new Sprite();
  private target: RenderTexture | null = null;
  /** The camera of the last frame, unless the subject has changed since. */
  private seenBy: Camera | null = null;

  constructor(private readonly subject: Container) {
    super({ children: [subject] });
    subject.enableRenderGroup();
  }

  spoil(): void {
    this.seenBy = null;
  }

  /** The picture is taken at the second frame alike: while each differs, it would be a waste. */
  prepare(renderer: Renderer, worthwhile: boolean): void {
    const unchanged = this.seenBy === camera.value;
    this.seenBy = camera.value;
    const wanted = unchanged && worthwhile ? this.picture : this.subject;
    if (wanted.parent === this) return;
    this.removeChildren();
    if (wanted === this.picture) this.take(renderer);
    this.addChild(wanted);
  }

  private take(renderer: Renderer): void {
    const [{ width, height }, { resolution }] = [renderer.screen, renderer];
    let target = this.target;
    if (
      target?.width !== width ||
      target.height !== height ||
      target.source.resolution !== resolution
    ) {
      target?.destroy(true);
      const options = { antialias: !isSoftware(), scaleMode: "nearest" } as const;
      target = this.target = RenderTexture.create({ width, height, resolution, ...options });
    }
    const { x, y, zoom } = camera.value;
    const transform = new Matrix(zoom / CELL, 0, 0, zoom / CELL, x, y);
    renderer.render({ container: this.subject, target, transform, clearColor: [0, 0, 0, 0] });

    // Without a graphics card, even a clear pixel costs, so only the part in use is shown.
    const used = this.subject.getLocalBounds().clone();
    used.applyMatrix(transform);
    const frame = used.rectangle.pad(2).ceil().fit(renderer.screen);
    const old = this.picture.texture;
    this.picture.texture = new Texture({ source: target.source, frame });
    if (old !== Texture.EMPTY) old.destroy();
    this.picture.scale.set(CELL / zoom);
    this.picture.position.copyFrom(transform.applyInverse(frame));
  }
}
