/** The scene's encounters, and who fights in them. */

import { computed } from "@preact/signals";
import type { CombatantView } from "../net/protocol";
import { sceneId } from "./currentScene";
import { teamOfSeat } from "./teams";
import { view } from "./view";

export const encounters = computed(() =>
  Object.values(view.encounters.value)
    .filter((one) => one.scene === sceneId.value)
    .sort((a, b) => a.order - b.order),
);
export const combatantsOf = (id: string): CombatantView[] =>
  Object.values(view.combatants.value)
    .filter((one) => one.encounter === id)
    .sort((a, b) => a.place - b.place);

export const activeCombatantsIn = ({ combatants, encounters }: typeof view) =>
  Object.values(combatants.value).filter((one) => {
    const theirs = encounters.value[one.encounter];
    return theirs && theirs.round > 0 && !theirs.ended;
  });
const activeCombatants = computed(() => activeCombatantsIn(view));
const tokensWhere = (keep: (one: CombatantView) => boolean, among = activeCombatants) =>
  computed(() => new Set(among.value.filter(keep).map((one) => one.token)));
export const commandedTokenIds = tokensWhere((one) => one.mine && !one.out);
export const currentTurnTokenIds = tokensWhere((one) => one.current);
export const defeatedTokenIds = tokensWhere(
  (one) => one.out,
  computed(() => Object.values(view.combatants.value)),
);

export const sideOf = ({ team, owner }: { team?: string | null; owner: string | null }) =>
  team ?? (owner ? teamOfSeat(owner) : "foes");
