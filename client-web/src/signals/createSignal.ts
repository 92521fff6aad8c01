/** Makes state that only its owner can change. */

import { type ReadonlySignal, signal } from "@preact/signals";

export type SignalPair<Value> = [ReadonlySignal<Value>, (value: Value) => void];

/**
 * Makes a read-only signal and the function that sets it. The owner exports that function, under
 * the name of the action, only where any value may be set at any time.
 */
export function createSignal<Value>(initial: Value): SignalPair<Value> {
  const state = signal(initial);
  function set(value: Value): void {
    state.value = value;
  }
  return [state, set];
}
