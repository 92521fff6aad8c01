/** What this browser keeps for one seat, so that a reload loses nothing that was being written. */
import { effect, type Signal, signal } from "@preact/signals";
import { browserStorage } from "../net/browserStorage";
import { seatKey } from "../net/server";

/** Whether the browser refused the last thing that it was given to keep. */
export const forgetful = signal(false);

/** A signal that comes back as it was left. Of its value, only what `worth` gives is kept. */
export function persistedSignal<Value>(
  name: string,
  blank: Value,
  worth = (value: Value) => value,
): Signal<Value> {
  const kept = signal(blank);
  effect(() => {
    if (!seatKey.value) return;
    const key = `${name}.${seatKey.value}`;
    kept.value = parsed(browserStorage.get(key)) ?? blank;
    const stop = effect(() => {
      const text = JSON.stringify(worth(kept.value));
      if (text === JSON.stringify(blank)) browserStorage.forget(key);
      else forgetful.value = !browserStorage.set(key, text);
    });
    // Or a second tab would write over the first one's drafts.
    const unwatch = browserStorage.watch(key, (text) => (kept.value = parsed(text) ?? blank));
    return () => {
      stop();
      unwatch();
    };
  });
  return kept;
}

function parsed(text: string | null) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}
