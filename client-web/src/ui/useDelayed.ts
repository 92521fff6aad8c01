/** A hook that follows a value after a delay. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

/** Returns the last `value` that stayed the same for `ms`, or `initial` until one has. */
export function useDelayed<Value>(value: Value, ms: number, initial: Value): Value {
  const settled = useSignal(initial);
  useEffect(() => {
    const timer = setTimeout(() => (settled.value = value), ms);
    return () => clearTimeout(timer);
  }, [value]);
  return settled.value;
}
