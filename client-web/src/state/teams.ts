/** The world's teams and players, and which seats this person controls. */

import { computed } from "@preact/signals";
import { byName } from "../i18n";
import { say } from "../i18n/ruleSystemText";
import { isGm, isPlaying, me, presence } from "./session";
import { view } from "./view";

export const DEFAULT_TEAMS = ["party", "foes"];

export const teams = computed(() => {
  const rank = (id: string) => (DEFAULT_TEAMS.includes(id) ? DEFAULT_TEAMS.indexOf(id) : 2);
  return Object.values(view.teams.value)
    .map((team) => ({ ...team, name: say(team.name) }))
    .sort((a, b) => rank(a.id) - rank(b.id) || byName(a, b));
});
export const teamById = (id: string) => teams.value.find((team) => team.id === id);
export const teamOfSeat = (seat: string) => view.members.value[seat]?.team ?? "party";

export const players = computed(
  () => presence.value?.people.filter((person) => person.role === "player") ?? [],
);

/**
 * Whether this person may act for a seat: their own, one lent to them, or any for a GM. The server
 * decides what is really allowed.
 */
export const controlsSeat = (owner: string | null) =>
  isPlaying.value &&
  (isGm.value ||
    (owner !== null && [owner, view.members.value[owner]?.lent_to].includes(me.value?.seat)));
