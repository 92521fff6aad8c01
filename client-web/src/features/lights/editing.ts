/** The state and input handlers for placing, selecting and moving lights. */

import { computed } from "@preact/signals";
import { Flame, FlameKindling, Lamp, Lightbulb, LightbulbOff } from "lucide";
import { t } from "../../i18n";
import { toCells } from "../../map/camera";
import { handleAt } from "../../map/HandleLayer";
import { badgeTexture } from "../../map/render/paintedTextures";
import { coincide, snapToGrid } from "../../map/snapping";
import type { LightView, Point } from "../../net/protocol";
import { command } from "../../net/server";
import { createSignal } from "../../signals/createSignal";
import { recordsOnScene, scene } from "../../state/currentScene";
import type { Drag } from "../../state/kit";
import { optimisticEdits, withEdits } from "../../state/optimisticEdits";
import { view } from "../../state/view";
import { attempt } from "../../ui/toasts";
import { sendUndoable } from "../undo/undoAndRewind";

/** The radii and colour of the light that something gives off. */
export type Emission = Pick<LightView, "bright" | "dim" | "colour">;

/** The usual light sources. Radii are in cells, which are most often 1.5 m or 5 ft. */
export const LIGHT_PRESETS = {
  candle: { icon: Flame, emission: { bright: 1, dim: 2, colour: "#ffb870" } },
  torch: { icon: FlameKindling, emission: { bright: 4, dim: 8, colour: "#ffc98a" } },
  lantern: { icon: Lamp, emission: { bright: 6, dim: 12, colour: "#ffe3b3" } },
};
export type LightPreset = keyof typeof LIGHT_PRESETS;
export const LIGHT_PRESET_NAMES = Object.keys(LIGHT_PRESETS) as LightPreset[];

export const presetOf = ({ bright, dim, colour }: Emission) =>
  LIGHT_PRESET_NAMES.find((name) => {
    const { emission } = LIGHT_PRESETS[name];
    return emission.bright === bright && emission.dim === dim && emission.colour === colour;
  });

const [nextPreset, setNextPreset] = createSignal<LightPreset>("torch");
const [selectedLightId, selectLight] = createSignal<string | null>(null);

export { selectLight };

const moves = optimisticEdits<Point & { id: string }>();
/** Where a light is being created, so that a double click does not place two. */
let pendingPosition: Point | null = null;

export { nextPreset };

const sceneLights = recordsOnScene(() => view.lights.value);
export const lights = computed(() =>
  sceneLights.value.map((light) => withEdits(light, moves.all.value)),
);
export const selectedLight = computed(() =>
  lights.value.find(({ id }) => id === selectedLightId.value),
);
export const lightAt = (at: Point) => handleAt(at, lights.value);

export const changeLight = (id: string, changes: Partial<Omit<LightView, "id" | "scene">>) =>
  command("light.update", { id, ...changes });

/** Applies a preset to the selected light or, with none, to the next one placed. */
export function applyPreset(name: LightPreset): void {
  if (selectedLight.value)
    void attempt(changeLight(selectedLight.value.id, LIGHT_PRESETS[name].emission));
  else setNextPreset(name);
}

export const deleteLight = (id: string) =>
  attempt(sendUndoable("light.delete", { id }, t("light.deleted")));

export async function clickLights(at: Point, { altKey }: PointerEvent): Promise<void> {
  const place = snapToGrid(at, altKey);
  const there = lightAt(at) ?? lights.value.find((light) => coincide(light, place));
  if (there || selectedLight.value) selectLight(there?.id ?? null);
  else if (scene.value && !(pendingPosition && coincide(pendingPosition, place))) {
    pendingPosition = place;
    const { emission } = LIGHT_PRESETS[nextPreset.value];
    await attempt(command("light.create", { scene: scene.value.id, ...place, ...emission }));
    pendingPosition = null;
  }
}

export function dragLights(from: Point): Drag | undefined {
  const id = lightAt(from)?.id;
  if (!id) return undefined;
  selectLight(id);
  return moves.drag(
    (to, event) => [{ id, ...snapToGrid(toCells(to), event.altKey) }],
    ([move]) => moves.showUntil([move], command("light.update", move)),
  );
}

export function keyLights({ key }: KeyboardEvent): boolean {
  const light = selectedLight.value;
  if (!light) return false;
  if (key === "Escape") selectLight(null);
  else if (key === "Delete" || key === "Backspace") void deleteLight(light.id);
  else return false;
  return true;
}
export const lightBadge = ({ hidden, colour }: LightView) =>
  badgeTexture(hidden ? LightbulbOff : Lightbulb, colour);
