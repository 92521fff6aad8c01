/** What this browser keeps for one seat, so that a reload loses nothing that was being written. */

import { effect } from "@preact/signals";
import { browserStorage } from "../net/browserStorage";
import { seatKey } from "../net/server";
import { createSignal, type SignalPair } from "../signals/createSignal";

/** Whether the browser refused the last thing that it was given to keep. */
const [storageFailed, setStorageFailed] = createSignal(false);

export { storageFailed };

/** A signal that comes back as it was left. Of its value, only what `worth` gives is kept. */
export function persistedSignal<Value>(
  name: string,
  blank: Value,
  worth = (value: Value) => value,
): SignalPair<Value> {
  const [kept, keep] = createSignal(blank);
  effect(() => {
    if (!seatKey.value) return;
    const key = `${name}.${seatKey.value}`;
    keep(parsed(browserStorage.get(key)) ?? blank);
    const stop = effect(() => {
      const text = JSON.stringify(worth(kept.value));
      if (text === JSON.stringify(blank)) browserStorage.remove(key);
      else setStorageFailed(!browserStorage.set(key, text));
    });
    // Or a second tab would write over the first one's drafts.
    const unwatch = browserStorage.watch(key, (text) => keep(parsed(text) ?? blank));
    return () => {
      stop();
      unwatch();
    };
  });
  return [kept, keep];
}

function parsed(text: string | null) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}
