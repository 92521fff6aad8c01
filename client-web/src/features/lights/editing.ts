/** Placing and moving lights. */

import { computed } from "@preact/signals";
import { Flame, FlameKindling, Lamp, Lightbulb, LightbulbOff } from "lucide";
import { t } from "../../i18n";
import { toCells } from "../../map/camera";
import { handleAt } from "../../map/HandleLayer";
import { badge } from "../../map/render/textures";
import { joins, onGrid } from "../../map/snapping";
import type { LightView, Point } from "../../net/protocol";
import { command } from "../../net/server";
import { createSignal } from "../../signals/createSignal";
import { onScene, scene } from "../../state/currentScene";
import type { Stroke } from "../../state/kit";
import { optimisticEdits, withEdits } from "../../state/optimisticEdits";
import { view } from "../../state/view";
import { attempt } from "../../ui/toasts";
import { undoable } from "../undo/undoAndRewind";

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

const [placing, setPlacing] = createSignal<Source>("torch");
const [litId, chooseLight] = createSignal<string | null>(null);

export { chooseLight };

const moves = optimisticEdits<Point & { id: string }>();
/** A double click must not place two. */
let arriving: Point | null = null;

export { placing };

const placed = onScene(() => view.lights.value);
export const lights = computed(() =>
  placed.value.map((light) => withEdits(light, moves.all.value)),
);
export const chosenLight = computed(() => lights.value.find(({ id }) => id === litId.value));
export const lightAt = (at: Point) => handleAt(at, lights.value);

export const changeLight = (id: string, changes: Partial<Omit<LightView, "id" | "scene">>) =>
  command("light.update", { id, ...changes });

/** The chosen light becomes one of these; with none, it is the next to be placed. */
export function takeSource(name: Source): void {
  if (chosenLight.value) void attempt(changeLight(chosenLight.value.id, SOURCES[name].shine));
  else setPlacing(name);
}

export const deleteLight = (id: string) =>
  attempt(undoable("light.delete", { id }, t("light.deleted")));

export async function clickLights(at: Point, { altKey }: PointerEvent): Promise<void> {
  const place = onGrid(at, altKey);
  const there = lightAt(at) ?? lights.value.find((one) => joins(one, place));
  if (there || chosenLight.value) chooseLight(there?.id ?? null);
  else if (scene.value && !(arriving && joins(arriving, place))) {
    arriving = place;
    const { shine } = SOURCES[placing.value];
    await attempt(command("light.create", { scene: scene.value.id, ...place, ...shine }));
    arriving = null;
  }
}

export function strokeLights(from: Point): Stroke | undefined {
  const id = lightAt(from)?.id;
  if (!id) return undefined;
  chooseLight(id);
  return moves.drag(
    (to, event) => [{ id, ...onGrid(toCells(to), event.altKey) }],
    ([move]) => moves.showUntil([move], command("light.update", move)),
  );
}

export function keyLights({ key }: KeyboardEvent): boolean {
  const light = chosenLight.value;
  if (!light) return false;
  if (key === "Escape") chooseLight(null);
  else if (key === "Delete" || key === "Backspace") void deleteLight(light.id);
  else return false;
  return true;
}
export const lightBadge = ({ hidden, colour }: LightView) =>
  badge(hidden ? LightbulbOff : Lightbulb, colour);
