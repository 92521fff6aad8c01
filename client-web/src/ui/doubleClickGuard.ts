/** Guards a button that has just replaced another against the second half of a double click. */

import { useDelayed } from "./useDelayed";

const ARMING_MS = 350;

/** Returns true for a moment after `key` changes, during which clicks should be ignored. */
export function useDoubleClickGuard(key: unknown): boolean {
  return useDelayed(key, ARMING_MS, undefined) !== key;
}
