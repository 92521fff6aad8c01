/** Keeping a fight in the picture. */
import { useEffect } from "preact/hooks";
import { fitAround, isInSight } from "../map/camera";
import type { EncounterView } from "../net/protocol";
import { combatantsOf, isRanked, myPrompts } from "../state/encounters";
import { inPast, view } from "../state/view";

const standing = (id: string) =>
  combatantsOf(id).flatMap(({ out, token, team }) => {
    const place = view.tokens.value[token];
    return place && !out ? { ...place, team } : [];
  });

export const frame = (id: string) => fitAround(standing(id));

/** Nobody can give orders or aim with a whole side off their screen. */
export function useBothSidesInSight(fight: EncounterView): void {
  const asked = myPrompts.value.find(({ encounter }) => encounter === fight.id);
  useEffect(() => {
    if (!asked || inPast.value || isRanked(fight)) return;
    const all = standing(fight.id);
    const seen = new Set(all.filter(isInSight).map(({ team }) => team));
    if (all.some(({ team }) => !seen.has(team))) frame(fight.id);
  }, [asked?.id]);
}
