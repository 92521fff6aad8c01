/** A hook that loads something once for a component. */

import { useEffect, useState } from "preact/hooks";

/** Calls `load` when the component appears. Returns its result, or undefined until it has come. */
export function useLoaded<Result>(load: () => Promise<Result>): Result | undefined {
  const [result, setResult] = useState<Result>();
  useEffect(() => void load().then(setResult), []);
  return result;
}
