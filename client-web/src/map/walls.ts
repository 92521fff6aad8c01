/** Doors' handles, and the walls and lights while a GM works on them. */
import { computed } from "@preact/signals";
import { DoorClosed, DoorOpen, Lightbulb, LightbulbOff, Lock } from "lucide";
import { Container, Sprite, type Texture } from "pixi.js";
import type { Point } from "../net/protocol";
import { chosen, sketched } from "../sight/building";
import { type Door, doors, handleSize } from "../sight/doors";
import { exactFraming, ShownFilm } from "../sight/films";
import { lamps } from "../sight/lamps";
import { KINDS, walls } from "../sight/masonry";
import { drawPlan } from "../sight/plan";
import { zoom } from "./camera";
import { CELL } from "./grid";
import { type Layer, reconcile } from "./layer";
import { ACCENT, badge } from "./textures";
import { inHand } from "./tools";

const DOORS = {
  open: { icon: DoorOpen, colour: "#8fe36b" },
  closed: { icon: DoorClosed, colour: ACCENT },
  locked: { icon: Lock, colour: "#ff7d7d" },
};

const handleOf = ({ state, secret }: Door) =>
  badge(DOORS[state].icon, secret ? KINDS.secret.colour : DOORS[state].colour);

const working = computed(() => ["walls", "lights"].find((name) => name === inHand.value?.name));
/** A string, so that the plan is drawn again as a drag begins and ends, and not all along it. */
const lifted = computed(() => sketched.value.flatMap(({ id }) => id ?? []).join());
const standing = computed(() => {
  const ids = new Set(lifted.value.split(","));
  return [walls.value, chosen.value].map((some) => some.filter(({ id }) => !ids.has(id)));
});

export class WallLayer implements Layer {
  private readonly plan = new ShownFilm();
  private readonly handles = new Container();
  private readonly sprites = new Map<string, Sprite>();
  private planned: unknown[] = [];
  private due: (() => void) | null = null;
  readonly root = new Container({ children: [this.plan.sprite, this.handles] });

  sync(): void {
    this.plan.sprite.visible = working.value !== undefined;
    this.plan.sprite.alpha = working.value === "walls" ? 1 : 0.4;
    if (working.value) this.replan();
    if (working.value !== "lights") this.mark(doors.value, handleOf);
    else this.mark(lamps.value, (one) => badge(one.hidden ? LightbulbOff : Lightbulb, one.colour));
  }

  prepare(): void {
    this.due?.();
    this.due = null;
  }

  private replan(): void {
    const [framing, pixel, [all = [], picked = []]] = [
      exactFraming.value,
      1 / zoom.value,
      standing.value,
    ];
    if (this.planned[0] === framing && this.planned[1] === all) return;
    this.planned = [framing, all];
    this.due = () => {
      drawPlan(this.plan, framing, pixel, all, picked);
      this.plan.show();
    };
  }

  private mark<One extends Point & { id: string }>(all: One[], look: (one: One) => Texture): void {
    const ids = all.map(({ id }) => id);
    reconcile(this.handles, this.sprites, ids, () => new Sprite({ anchor: 0.5 }));
    for (const one of all) {
      const sprite = this.sprites.get(one.id) as Sprite;
      sprite.texture = look(one);
      sprite.position.set(one.x * CELL, one.y * CELL);
      sprite.setSize(handleSize.value * CELL);
    }
  }
}
