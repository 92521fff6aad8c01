/** Holds what this person is about to do: the form that is open, and what the next click picks. */

import { effect } from "@preact/signals";
import type { ActionTake, TokenView } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { inPast } from "../../state/view";

/** What an open form is for: taking an action, or advancing an encounter from a turn. */
export type Intent = { action: ActionTake } | { encounter: string; turn: number };

export const [intent, intend] = createSignal<Intent | null>(null);
export const dropIntent = () => intend(null);
/** While true, the next click on the map is a target. */
const [aiming, setAiming] = createSignal(false);
export const startAiming = () => setAiming(true);
export const stopAiming = () => setAiming(false);
/** A form's field that a click on a token fills. It says whether it took the token. */
export const [picker, setPicker] = createSignal<((token: TokenView) => boolean) | null>(null);
export { aiming };

effect(() => {
  void inPast.value;
  dropIntent();
  stopAiming();
});
