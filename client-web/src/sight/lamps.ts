/** Placing and moving lights. */
import { computed, signal } from "@preact/signals";
import { Flame, FlameKindling, Lamp } from "lucide";
import { undoable } from "../history/undo";
import { t } from "../i18n";
import { toCells } from "../map/camera";
import type { Stroke } from "../map/strokes";
import type { LightView, Point } from "../net/protocol";
import { onScene, scene } from "../state/desk";
import { command } from "../state/session";
import { view } from "../state/view";
import { attempt } from "../ui/toasts";
import { handleAt } from "./doors";
import { joins, onGrid } from "./masonry";

export type Shine = Pick<LightView, "bright" | "dim" | "colour">;

/** Radii are in cells, which are most often 1.5 m or 5 ft. */
export const SOURCES = {
  candle: { icon: Flame, shine: { bright: 1, dim: 2, colour: "#ffb870" } },
  torch: { icon: FlameKindling, shine: { bright: 4, dim: 8, colour: "#ffc98a" } },
  lantern: { icon: Lamp, shine: { bright: 6, dim: 12, colour: "#ffe3b3" } },
};
export type Source = keyof typeof SOURCES;
export const SOURCE_NAMES = Object.keys(SOURCES) as Source[];

export const sourceOf = ({ bright, dim, colour }: Shine) =>
  SOURCE_NAMES.find((name) => {
    const { shine } = SOURCES[name];
    return shine.bright === bright && shine.dim === dim && shine.colour === colour;
  });

export const placing = signal<Source>("torch");
export const litId = signal<string | null>(null);
/** A light under the hand, or whose move the server has yet to answer. */
const carried = signal<(Point & { id: string }) | null>(null);
/** A double click must not place two. */
let arriving: Point | null = null;

const placed = onScene(() => view.lights.value);
export const lamps = computed(() =>
  placed.value.map((one) => (one.id === carried.value?.id ? { ...one, ...carried.value } : one)),
);
export const chosenLamp = computed(() => lamps.value.find(({ id }) => id === litId.value));
export const lampAt = (at: Point) => handleAt(at, lamps.value);

export const changeLamp = (id: string, changes: Partial<Omit<LightView, "id" | "scene">>) =>
  command("light.update", { id, ...changes });

/** The chosen light becomes one of these; with none, it is the next to be placed. */
export function takeSource(name: Source): void {
  if (chosenLamp.value) void attempt(changeLamp(chosenLamp.value.id, SOURCES[name].shine));
  else placing.value = name;
}

export const deleteLamp = (id: string) =>
  attempt(undoable("light.delete", { id }, t("light.deleted")));

export async function clickLamps(at: Point, { altKey }: PointerEvent): Promise<void> {
  const place = onGrid(at, altKey);
  const there = lampAt(at) ?? lamps.value.find((one) => joins(one, place));
  if (there || chosenLamp.value) litId.value = there?.id ?? null;
  else if (scene.value && !(arriving && joins(arriving, place))) {
    arriving = place;
    const { shine } = SOURCES[placing.value];
    await attempt(command("light.create", { scene: scene.value.id, ...place, ...shine }));
    arriving = null;
  }
}

export function strokeLamps(from: Point): Stroke | undefined {
  const id = lampAt(from)?.id;
  if (!id) return undefined;
  litId.value = id;
  let sent = false;
  return {
    move(to, event) {
      carried.value = { id, ...onGrid(toCells(to), event.altKey) };
    },
    async end() {
      const move = carried.value;
      sent = true;
      if (move) await attempt(command("light.update", move));
      if (carried.value === move) carried.value = null;
    },
    clear() {
      if (!sent) carried.value = null;
    },
  };
}

export function keyLamps({ key }: KeyboardEvent): boolean {
  const lamp = chosenLamp.value;
  if (!lamp) return false;
  if (key === "Escape") litId.value = null;
  else if (key === "Delete" || key === "Backspace") void deleteLamp(lamp.id);
  else return false;
  return true;
}
