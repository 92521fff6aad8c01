import { effect } from "@preact/signals";
import { attempt } from "../ui/toasts";
import { viewSeq } from "./view";

/**
 * Read now, and again as play goes on: one reading at a time, with a rest between two that grows
 * with what they cost. `read` is handed a test of whether its answer is still wanted.
 */
export function refreshOnChange(
  read: (wanted: () => boolean) => Promise<void>,
  restMs: number,
): () => void {
  let [wanted, busy, due] = [true, false, false];
  async function run(): Promise<void> {
    busy = true;
    while (due && wanted) {
      due = false;
      const began = performance.now();
      await attempt(read(() => wanted));
      const rest = Math.min(Math.max(restMs, 4 * (performance.now() - began)), 10 * restMs);
      await new Promise((resolve) => setTimeout(resolve, rest));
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
