/** The ground that templates cover. Their outlines and handles are above the canvas. */
import { Container, Graphics } from "pixi.js";
import { CELL, cornersOf } from "../map/grid";
import { type Layer, reconcile } from "../map/layer";
import type { Point, SceneView, TemplateView } from "../net/protocol";
import { scene } from "../state/desk";
import { cellsUnder, outline } from "./areas";
import { templates } from "./templates";

const drawn = (points: Point[]) => points.flatMap(({ x, y }) => [x * CELL, y * CELL]);

function paint(template: TemplateView, on: SceneView): Graphics {
  const sheet = new Graphics({ alpha: template.hidden ? 0.5 : 1 });
  const cells = cellsUnder(template, on);
  const color = template.colour;
  sheet.poly(drawn(outline(template))).fill({ color, alpha: cells.length ? 0.1 : 0.28 });
  for (const centre of cells) {
    const inset = cornersOf(centre, on).map(({ x, y }) => ({
      x: x + (centre.x - x) * 0.06,
      y: y + (centre.y - y) * 0.06,
    }));
    sheet.poly(drawn(inset));
  }
  return cells.length ? sheet.fill({ color, alpha: 0.34 }) : sheet;
}

export class TemplateLayer implements Layer {
  readonly root = new Container();
  private readonly sheets = new Map<TemplateView, Graphics>();
  private on: SceneView | null = null;

  sync(): void {
    const keep = (all: TemplateView[]) =>
      reconcile(this.root, this.sheets, all, (one) => paint(one, this.on as SceneView));
    if (this.on !== scene.value) keep([]);
    this.on = scene.value;
    keep(templates.value);
  }
}
