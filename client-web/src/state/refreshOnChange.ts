/** Throttled reloading of data that depends on the state of the game. */

import { effect } from "@preact/signals";
import { clamp } from "../geometry/clamp";
import { attempt } from "../ui/toasts";
import { sleep } from "./asyncWaits";
import { viewSeq } from "./view";

/**
 * Calls `read` now and after each change to the game, until the function returned is called. Calls
 * never overlap, and the pause between two grows with their duration. `read` gets a function that
 * says whether its answer is still wanted.
 */
export function refreshOnChange(
  read: (wanted: () => boolean) => Promise<void>,
  restMs: number,
): () => void {
  let [wanted, busy, due] = [true, false, false];
  async function run(): Promise<void> {
    while (due && wanted) {
      due = false;
      const began = performance.now();
      await attempt(read(() => wanted));
      await sleep(clamp(4 * (performance.now() - began), restMs, 10 * restMs));
    }
    busy = false;
  }
  const stop = effect(() => {
    void viewSeq.value;
    due = true;
    if (busy) return;
    busy = true;
    // Outside the effect, which must not come to depend on what `read` looks at.
    queueMicrotask(run);
  });
  return () => {
    wanted = false;
    stop();
  };
}
