/** The scene's encounters, and who fights in them. */

import { computed, signal } from "@preact/signals";
import type { CombatantView, EncounterKind, EncounterView, TokenView } from "../net/protocol";
import { isMine, sceneId, selectedIds, tokens } from "./desk";
import { myPrompts } from "./prompts";
import { isGm, isPlaying } from "./session";
import { encounterKind } from "./system";
import { teamOfSeat, teams } from "./teams";
import { live, view } from "./view";

export const encounters = computed(() =>
  Object.values(view.encounters.value)
    .filter((one) => one.scene === sceneId.value)
    .sort((a, b) => a.order - b.order),
);
export const chosenEncounter = signal<string | null>(null);
export const encounter = computed(
  () =>
    encounters.value.find((one) => one.id === chosenEncounter.value) ??
    encounters.value.findLast((one) => !one.ended) ??
    encounters.value.at(-1),
);

export const combatantsOf = (id: string): CombatantView[] =>
  Object.values(view.combatants.value)
    .filter((one) => one.encounter === id)
    .sort((a, b) => a.place - b.place);

const fightingIn = ({ combatants, encounters }: typeof view) =>
  Object.values(combatants.value).filter((one) => {
    const theirs = encounters.value[one.encounter];
    return theirs && theirs.round > 0 && !theirs.ended;
  });
const fighting = computed(() => fightingIn(view));
const tokensWhere = (keep: (one: CombatantView) => boolean, among = fighting) =>
  computed(() => new Set(among.value.filter(keep).map((one) => one.token)));
const commanded = tokensWhere((one) => one.mine && !one.out);
export const playingNow = tokensWhere((one) => one.current);
export const fallen = tokensWhere(
  (one) => one.out,
  computed(() => Object.values(view.combatants.value)),
);

/** One may give orders to a token that one cannot move. */
export const canSelect = (token: TokenView) =>
  isMine(token) || (isPlaying.value && commanded.value.has(token.id));

export const selected = computed(() =>
  tokens.value.filter((token) => selectedIds.value.has(token.id) && canSelect(token)),
);

/** Who would act. A box drawn round an army also catches bystanders and the fallen. */
export const party = computed(() => {
  const able = selected.value.filter((token) => commanded.value.has(token.id));
  return able.length ? able : selected.value.filter((token) => token.actor);
});

export const isMyMove = computed(
  () =>
    myPrompts.value.length > 0 ||
    (!isGm.value && fightingIn(live).some((one) => one.current && one.mine)),
);

/** One by one, rather than side by side as armies and fleets do. */
export const takesTurns = (kind?: EncounterKind) => Boolean(kind?.initiative || kind?.turns);
export const isRanked = ({ kind }: EncounterView) => takesTurns(encounterKind(kind));

export const sideOf = ({ team, owner }: { team?: string | null; owner: string | null }) =>
  team ?? (owner ? teamOfSeat(owner) : "foes");

/** In the teams' own order, so that each keeps its place from one fight to the next. */
export const sidesOf = ({ sides }: EncounterView) =>
  teams.value.flatMap(({ id }) => sides.filter(({ team }) => team === id));
