/** Holds the prompts that are open, and the one that is on screen. */

import { batch, computed } from "@preact/signals";
import { sayCapitalised } from "../../i18n/ruleSystemText";
import type { PromptView } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { isGm, isParticipant, personAt } from "../../state/session";
import { live, view } from "../../state/view";
import { dropIntent } from "./actionInProgress";

/** Names who is asked, with their token's name if it differs: a pilot is known by their ship. */
export function whoIsAsked({ name, token }: PromptView): string | null {
  const tokenName = view.tokens.value[token ?? ""]?.name;
  const own = name && sayCapitalised(name);
  return own && tokenName && tokenName !== own ? `${own} (${tokenName})` : own;
}

/** Returns the name of the person who must answer. With none, it falls to the GM. */
export const answererOf = ({ referred, seat }: PromptView) =>
  referred ? undefined : personAt(seat)?.name;

const promptsIn = ({ prompts }: typeof view) =>
  Object.values(prompts.value).sort((a, b) => a.order - b.order);
export const prompts = computed(() => promptsIn(view));

// From here on it is always the present: a replay asks nothing of anyone.
const livePrompts = computed(() => promptsIn(live));
/** Returns whether a prompt awaits this person. A GM may answer players', but is not asked to. */
export const isForMe = (prompt: PromptView) =>
  isParticipant.value &&
  prompt.mine &&
  (!isGm.value || personAt(prompt.seat)?.role !== "player" || prompt.referred);
export const myPrompts = computed(() => livePrompts.value.filter(isForMe));

const [chosenPrompt, choosePrompt] = createSignal<string | null>(null);

export { choosePrompt };
/** The prompt that was put aside, to leave a small screen to the map and the panels. */
export const [foldedPrompt, foldPrompt] = createSignal<string | null>(null);
export const shownPrompt = computed(
  () =>
    livePrompts.value.find((prompt) => prompt.id === chosenPrompt.value && prompt.mine) ??
    myPrompts.value[0],
);

/** Brings a prompt back from wherever it was put aside. */
export function showPrompt(id = chosenPrompt.value): void {
  batch(() => {
    dropIntent();
    foldPrompt(null);
    choosePrompt(id);
  });
}
