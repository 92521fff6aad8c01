/** A hook that keeps the answer to a server query up to date. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Queries, QueryResults } from "../net/protocol";
import { query } from "../net/server";
import { viewSeq } from "./view";

const DEBOUNCE_MS = 60;

export interface QueryState<Answer> {
  answer?: Answer;
  failure?: unknown;
}

/** Runs a query, and again when its arguments or the game change. Null `args` runs nothing. */
export function useQuery<Name extends keyof Queries>(
  name: Name,
  args: Queries[Name] | null,
): QueryState<QueryResults[Name]> {
  const state = useSignal<QueryState<QueryResults[Name]>>({});
  useEffect(() => {
    if (!args) return;
    let wanted = true;
    const keep = (outcome: QueryState<QueryResults[Name]>) => {
      if (wanted) state.value = outcome;
    };
    const timer = setTimeout(
      () =>
        query(name, args).then(
          (answer) => keep({ answer }),
          (failure) => keep({ failure }),
        ),
      DEBOUNCE_MS,
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [name, JSON.stringify(args), viewSeq.value]);
  return args ? state.value : {};
}
