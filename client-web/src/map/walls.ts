/** What only a GM has in view: doors, and on request walls and lights. */
import { computed } from "@preact/signals";
import { DoorClosed, DoorOpen, Lightbulb, Lock } from "lucide";
import { Container, Graphics, Sprite, type Texture } from "pixi.js";
import type { Point, WallView } from "../net/protocol";
import { sceneId, wallsShown } from "../state/desk";
import { view } from "../state/view";
import { CELL, distance } from "./grid";
import { empty, type Layer } from "./layer";
import { ACCENT, badge, INK } from "./textures";

const HANDLE = 0.5;
const LINES = {
  wall: { color: "#fff3d6", width: 6 },
  object: { color: "#7fd4c1", width: 3 },
  door: { color: "#6db6ff", width: 8 },
};
const DOORS = {
  open: () => badge(DoorOpen, "#8fe36b"),
  closed: () => badge(DoorClosed, ACCENT),
  locked: () => badge(Lock, "#ff7d7d"),
};

const walls = computed(() =>
  Object.values(view.walls.value).filter((wall) => wall.scene === sceneId.value),
);
const centre = (wall: WallView) => ({ x: (wall.x1 + wall.x2) / 2, y: (wall.y1 + wall.y2) / 2 });

export const doorAt = (at: Point) =>
  walls.value.find((wall) => wall.state && distance(centre(wall), at) <= HANDLE / 2);

export class WallLayer implements Layer {
  private readonly lines = new Graphics();
  private readonly handles = new Container();
  readonly root = new Container({ children: [this.lines, this.handles] });

  sync(): void {
    this.lines.clear();
    empty(this.handles);
    if (wallsShown.value) {
      this.drawLights();
      this.drawWalls();
    }
    for (const wall of walls.value) if (wall.state) this.mark(centre(wall), DOORS[wall.state]());
  }

  private drawWalls(): void {
    for (const [kind, style] of Object.entries(LINES)) {
      const alike = walls.value.filter((wall) => wall.kind === kind);
      if (!alike.length) continue;
      for (const pass of [{ color: INK, width: style.width + 4 }, style]) {
        for (const { x1, y1, x2, y2 } of alike) {
          this.lines.moveTo(x1 * CELL, y1 * CELL).lineTo(x2 * CELL, y2 * CELL);
        }
        this.lines.stroke({ ...pass, cap: "round" });
      }
    }
  }

  private drawLights(): void {
    for (const light of Object.values(view.lights.value)) {
      if (light.scene !== sceneId.value) continue;
      this.lines.circle(light.x * CELL, light.y * CELL, light.dim * CELL);
      this.lines.stroke({ color: light.colour, width: 2, alpha: 0.55 });
      this.mark(light, badge(Lightbulb, light.colour));
    }
  }

  private mark({ x, y }: Point, texture: Texture): void {
    const size = { width: HANDLE * CELL, height: HANDLE * CELL };
    this.handles.addChild(new Sprite({ texture, x: x * CELL, y: y * CELL, anchor: 0.5, ...size }));
  }
}
