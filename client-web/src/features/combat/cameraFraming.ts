/** Keeping a fight in the picture. */

import { useEffect, useRef } from "preact/hooks";
import {
  fitPoints,
  isCameraAutomatic,
  isInView,
  markCameraAutomatic,
  zoom,
  zoomBy,
} from "../../map/camera";
import type { EncounterView } from "../../net/protocol";
import { combatantsOf } from "../../state/encounters";
import { inPast, view } from "../../state/view";
import { myPrompts } from "../ruleForms/prompts";
import { isRanked } from "./currentEncounter";

/** Pixels in a cell. Any closer would leave no room to plot a move. */
const CLOSEST = 56;

const standing = (id: string) =>
  combatantsOf(id).flatMap(({ out, token, team }) => {
    const place = view.tokens.value[token];
    return place && !out ? { ...place, team } : [];
  });

export function frame(id: string): void {
  const corners = standing(id).flatMap(({ x, y, size }) =>
    [-size / 2, size / 2].map((reach) => ({ x: x + reach, y: y + reach })),
  );
  fitPoints(corners);
  zoomBy(Math.min(CLOSEST / zoom.value, 1));
  markCameraAutomatic();
}

function hidesASide(id: string): boolean {
  const all = standing(id);
  const seen = new Set(all.filter(isInView).map(({ team }) => team));
  return all.some(({ team }) => !seen.has(team));
}

/** Armies and fleets close in from afar, and nobody can aim with a whole side off their screen. */
export function useFraming(fight: EncounterView): void {
  const { id, round } = fight;
  const asked = myPrompts.value.find(({ encounter }) => encounter === id);
  const followed = round > 0 && !fight.ended && !inPast.value && !isRanked(fight);
  const seen = useRef<number | undefined>(undefined);
  useEffect(() => {
    if (!followed) return;
    // Where it stands when the fight is first seen counts as ours.
    if (seen.current === undefined) markCameraAutomatic();
    else if (round !== seen.current && isCameraAutomatic()) frame(id);
    seen.current = round;
  }, [round, followed]);
  useEffect(() => {
    if (followed && asked && hidesASide(id)) frame(id);
  }, [asked?.id]);
}
