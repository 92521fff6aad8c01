/** A container that is costly to draw, shown as one picture for as long as nothing alters it. */
import { Container, Matrix, type Renderer, RenderTexture, Sprite } from "pixi.js";
import { type Camera, camera } from "./camera";
import { CELL } from "./grid";

export class Still extends Container {
  private readonly picture = new Sprite();
  private texture: RenderTexture | null = null;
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
    const old = this.texture;
    if (old?.width !== width || old.height !== height || old.source.resolution !== resolution) {
      this.texture = RenderTexture.create({ width, height, resolution, antialias: true });
      this.picture.texture = this.texture;
      old?.destroy(true);
    }
    const { x, y, zoom } = camera.value;
    const transform = new Matrix(zoom / CELL, 0, 0, zoom / CELL, x, y);
    const target = this.picture.texture;
    renderer.render({ container: this.subject, target, transform, clearColor: [0, 0, 0, 0] });
    this.picture.setFromMatrix(transform.invert());
  }
}
