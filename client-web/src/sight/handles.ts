/** Doors' handles, or the lights' while a GM works on those. They lie above the tokens. */
import { DoorClosed, DoorOpen, Lightbulb, LightbulbOff, Lock } from "lucide";
import { Container, Sprite, type Texture } from "pixi.js";
import { CELL } from "../map/grid";
import { type Layer, reconcile } from "../map/layer";
import { badge } from "../map/textures";
import { inHand } from "../map/tools";
import type { LightView, Point } from "../net/protocol";
import { ACCENT } from "../ui/colours";
import { type Door, doors, handleSize } from "./doors";
import { lamps } from "./lamps";
import { KINDS } from "./masonry";

function doorBadge({ state, secret }: Door): Texture {
  const icon = { open: DoorOpen, closed: DoorClosed, locked: Lock }[state];
  const colour = { open: "#8fe36b", closed: ACCENT, locked: "#ff7d7d" }[state];
  return badge(icon, secret ? KINDS.secret.colour : colour);
}

const lampBadge = ({ hidden, colour }: LightView) =>
  badge(hidden ? LightbulbOff : Lightbulb, colour);

export class HandleLayer implements Layer {
  private readonly sprites = new Map<string, Sprite>();
  readonly root = new Container();

  sync(): void {
    if (inHand.value?.name === "lights") this.mark(lamps.value, lampBadge);
    else this.mark(doors.value, doorBadge);
  }

  private mark<One extends Point & { id: string }>(all: One[], look: (one: One) => Texture): void {
    const ids = all.map(({ id }) => id);
    reconcile(this.root, this.sprites, ids, () => new Sprite({ anchor: 0.5 }));
    for (const one of all) {
      const sprite = this.sprites.get(one.id) as Sprite;
      sprite.texture = look(one);
      sprite.position.set(one.x * CELL, one.y * CELL);
      sprite.setSize(handleSize.value * CELL);
    }
  }
}
