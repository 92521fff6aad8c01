import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Queries } from "../net/protocol";
import { query } from "../state/session";
import { viewSeq } from "../state/view";

const SETTLE_MS = 60;

interface Asked<Answer> {
  answer?: Answer;
  failure?: unknown;
}

/** The server's answer, asked again when the question or the game changes. Null asks nothing. */
export function useQuery<Answer, Name extends keyof Queries = keyof Queries>(
  name: Name,
  args: Queries[Name] | null,
): Asked<Answer> {
  const asked = useSignal<Asked<Answer>>({});
  useEffect(() => {
    if (!args) return;
    let wanted = true;
    const keep = (outcome: Asked<Answer>) => {
      if (wanted) asked.value = outcome;
    };
    const timer = setTimeout(
      () =>
        query<Answer, Name>(name, args).then(
          (answer) => keep({ answer }),
          (failure) => keep({ failure }),
        ),
      SETTLE_MS,
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [name, JSON.stringify(args), viewSeq.value]);
  return args ? asked.value : {};
}
