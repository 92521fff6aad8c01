/** Guards a button that has just replaced another against the second half of a double click. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

const ARMING_MS = 350;

/** Returns true for a moment after `key` changes, during which clicks should be ignored. */
export function useDoubleClickGuard(key: unknown): boolean {
  const armed = useSignal<unknown>(undefined);
  useEffect(() => {
    const timer = setTimeout(() => (armed.value = key), ARMING_MS);
    return () => clearTimeout(timer);
  }, [key]);
  return armed.value !== key;
}
