/** Shows a grey copy of the ground where only darkvision sees, as no blend mode removes colour. */

import "pixi.js/filters";
import { ColorMatrixFilter, Container, type Renderer, RenderTexture, Sprite } from "pixi.js";
import { revisionOf } from "../../map/render/layerSync";
import {
  OffscreenSprite,
  OffscreenSurface,
  type Viewport,
} from "../../map/render/offscreenCanvases";
import type { Shape } from "../../map/render/shapePaths";

const GREY = [0.3, 0.59, 0.11, 0, 0] as const;

/** Renders the layers below it in grey, masked to the area that only darkvision sees. */
export class Darkvision {
  private readonly draft = new OffscreenSurface();
  private readonly stencil = new OffscreenSprite();
  private readonly coloured = RenderTexture.create({ width: 1, height: 1, dynamic: true });
  private readonly grey = RenderTexture.create({ width: 1, height: 1, dynamic: true });
  private readonly filter = new ColorMatrixFilter({ resolution: "inherit" });
  private readonly cut = new Container({ children: [this.stencil.sprite] });
  private readonly copy = new Container({
    children: [new Sprite({ texture: this.coloured, filters: [this.filter] }), this.cut],
  });
  private copied = "";
  readonly sprite = new Sprite(this.grey);

  constructor() {
    this.filter.matrix = [...GREY, ...GREY, ...GREY, 0, 0, 0, 1, 0];
    this.stencil.sprite.blendMode = "erase";
  }

  setArea(night: Shape, viewport: Viewport): void {
    this.draft.begin(viewport, "#000");
    this.draft.fill(night, "#000", "destination-out");
    this.stencil.begin(viewport);
    this.stencil.composite(this.draft, "copy", { soft: true });
    this.stencil.show();
    this.copied = "";
  }

  /** Copies the layers under `own`, unless neither they nor the camera have changed. */
  prepare(renderer: Renderer, own: Container): void {
    const world = own.parent;
    if (!world) return;
    const { width, height } = renderer.screen;
    const index = world.getChildIndex(own);
    const revisions = world.children.slice(0, index).map(revisionOf);
    const wanted = [world.x, world.y, world.scale.x, width, height, revisions].join();
    if (wanted === this.copied) return;
    this.copied = wanted;

    for (const texture of [this.coloured, this.grey])
      texture.resize(width, height, renderer.resolution);
    const above = world.children.slice(index).filter((layer) => layer.renderable);
    for (const layer of above) layer.renderable = false;
    renderer.render({ container: world, target: this.coloured, clearColor: [0, 0, 0, 0] });
    for (const layer of above) layer.renderable = true;

    this.cut.position.copyFrom(world.position);
    this.cut.scale.copyFrom(world.scale);
    renderer.render({ container: this.copy, target: this.grey, clearColor: [0, 0, 0, 0] });
    this.sprite.scale.set(1 / world.scale.x);
    this.sprite.position.set(-world.x / world.scale.x, -world.y / world.scale.x);
  }
}
