/**
 * Paints the ground that templates cover. Their outlines and handles are drawn above the canvas.
 */

import { Container, type Graphics } from "pixi.js";
import { cornersOf } from "../../geometry/grid";
import { interpolate } from "../../geometry/points";
import { reconcile } from "../../map/render/layerSync";
import { fillShape, scaledPoints } from "../../map/render/polygons";
import { createGraphics } from "../../map/render/softwareWebgl";
import type { SceneView, TemplateView } from "../../net/protocol";
import { scene } from "../../state/currentScene";
import type { Layer } from "../../state/kit";
import { coverOf, templates } from "./editing";
import { centresOf } from "./geometry";

type Cover = ReturnType<typeof coverOf>;

function paint(template: TemplateView, cover: Cover, on: SceneView): Graphics {
  const painting = createGraphics({ alpha: template.hidden ? 0.5 : 1 });
  const cells = centresOf(cover.cells, on);
  const color = template.colour;
  fillShape(painting, cover.area, { color, alpha: cells.length ? 0.1 : 0.28 });
  for (const centre of cells) {
    const inset = cornersOf(centre, on).map((corner) => interpolate(corner, centre, 0.06));
    painting.poly(scaledPoints(inset));
  }
  return cells.length ? painting.fill({ color, alpha: 0.34 }) : painting;
}

/** The map layer that fills each template's area and cells. */
export class TemplateLayer implements Layer {
  readonly root = new Container();
  private readonly paintings = new Map<Cover, Graphics>();
  private on: SceneView | null = null;

  sync(): void {
    if (this.on !== scene.value) this.showOnly([]);
    this.on = scene.value;
    this.showOnly(templates.value);
  }

  private showOnly(all: TemplateView[]): void {
    const owners = new Map(all.map((template) => [coverOf(template), template]));
    reconcile(this.root, this.paintings, [...owners.keys()], (cover) =>
      paint(owners.get(cover) as TemplateView, cover, this.on as SceneView),
    );
  }
}
