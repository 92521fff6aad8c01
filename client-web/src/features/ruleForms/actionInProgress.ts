/** What this person is about to do: the form that is open, and what the next click picks. */

import { effect, signal } from "@preact/signals";
import type { ActionTake, TokenView } from "../../net/protocol";
import { inPast } from "../../state/view";

export type Intent = { action: ActionTake } | { encounter: string; turn: number };

export const intent = signal<Intent | null>(null);
export const dropIntent = () => (intent.value = null);
/** While true, the next click on the map is a target. */
export const aiming = signal(false);
/** A form's field that a click on a token fills. It says whether it took the token. */
export const picker = signal<((token: TokenView) => boolean) | null>(null);

effect(() => {
  void inPast.value;
  intent.value = null;
  aiming.value = false;
});
