import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

const ARMING_MS = 350;

/** True for a moment after `key` changes: a button replaced in place must not take a double click. */
export function useDoubleClickGuard(key: unknown): boolean {
  const armed = useSignal<unknown>(undefined);
  useEffect(() => {
    const timer = setTimeout(() => (armed.value = key), ARMING_MS);
    return () => clearTimeout(timer);
  }, [key]);
  return armed.value !== key;
}
