/** Signals stored in the browser for one seat, so that a reload loses nothing being written. */

import { effect } from "@preact/signals";
import { browserStorage, parseStored } from "../net/browserStorage";
import { seatKey } from "../net/server";
import { createSignal, type SignalPair } from "../signals/createSignal";

/** Whether the browser refused the last value that it was given to store. */
const [storageFailed, setStorageFailed] = createSignal(false);

export { storageFailed };

/** Makes a signal that is restored after a reload. Only what `toStored` returns is stored. */
export function persistedSignal<Value>(
  name: string,
  initial: Value,
  toStored = (value: Value) => value,
): SignalPair<Value> {
  const [state, setState] = createSignal(initial);
  effect(() => {
    if (!seatKey.value) return;
    const key = `${name}.${seatKey.value}`;
    setState(parseStored(browserStorage.get(key)) ?? initial);
    const stop = effect(() => {
      const text = JSON.stringify(toStored(state.value));
      if (text === JSON.stringify(initial)) browserStorage.remove(key);
      else setStorageFailed(!browserStorage.set(key, text));
    });
    // Without this, a second tab would overwrite the first one's drafts.
    const unwatch = browserStorage.watch(key, (text) => setState(parseStored(text) ?? initial));
    return () => {
      stop();
      unwatch();
    };
  });
  return [state, setState];
}
