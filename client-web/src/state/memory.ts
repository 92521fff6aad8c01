/** What this browser keeps for one seat, so that a reload loses nothing that was being written. */
import { effect, type Signal, signal } from "@preact/signals";
import { keyring } from "../net/keyring";
import { seatKey } from "./session";

/** Whether the browser refused the last thing that it was given to keep. */
export const forgetful = signal(false);

/** A signal that comes back as it was left. Of its value, only what `worth` gives is kept. */
export function remembered<Value>(
  name: string,
  blank: Value,
  worth = (value: Value) => value,
): Signal<Value> {
  const kept = signal(blank);
  effect(() => {
    if (!seatKey.value) return;
    const key = `${name}.${seatKey.value}`;
    kept.value = parsed(keyring.get(key)) ?? blank;
    const stop = effect(() => {
      const text = JSON.stringify(worth(kept.value));
      if (text === JSON.stringify(blank)) keyring.forget(key);
      else forgetful.value = !keyring.set(key, text);
    });
    // Or a second tab would write over the first one's drafts.
    const unwatch = keyring.watch(key, (text) => (kept.value = parsed(text) ?? blank));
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
