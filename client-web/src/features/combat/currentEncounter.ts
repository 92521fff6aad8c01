/** The encounter that is shown, how its turns go, and whether this person is awaited. */

import { computed } from "@preact/signals";
import type { EncounterKind, EncounterView } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { activeCombatantsIn, encounters } from "../../state/encounters";
import { encounterKind } from "../../state/ruleSystem";
import { isGm } from "../../state/session";
import { teams } from "../../state/teams";
import { live } from "../../state/view";
import { myPrompts } from "../ruleForms/prompts";

const [chosenEncounter, chooseEncounter] = createSignal<string | null>(null);

export { chooseEncounter };
export const encounter = computed(
  () =>
    encounters.value.find((one) => one.id === chosenEncounter.value) ??
    encounters.value.findLast((one) => !one.ended) ??
    encounters.value.at(-1),
);

export const isMyMove = computed(
  () =>
    myPrompts.value.length > 0 ||
    (!isGm.value && activeCombatantsIn(live).some((one) => one.current && one.mine)),
);

/** One by one, rather than side by side as armies and fleets do. */
export const takesTurns = (kind?: EncounterKind) => Boolean(kind?.initiative || kind?.turns);
export const isRanked = ({ kind }: EncounterView) => takesTurns(encounterKind(kind));

/** In the teams' own order, so that each keeps its place from one fight to the next. */
export const sidesOf = ({ sides }: EncounterView) =>
  teams.value.flatMap(({ id }) => sides.filter(({ team }) => team === id));
