/** Lets a form be filled by clicking on tokens. */

import { useEffect } from "preact/hooks";
import type { FieldView, TokenView } from "../../net/protocol";
import { type FieldValues, isFieldActive } from "../ruleFields/fieldValues";
import { setPicker } from "./actionInProgress";

/** Offers each clicked token to `pick`, if there is one, which returns whether it took it. */
export function usePicker(pick: ((token: TokenView) => boolean) | undefined): void {
  useEffect(() => {
    if (!pick) return;
    setPicker(pick);
    return () => setPicker(null);
  });
}

/** Lets a click on the map fill the form's token field, if it shows one. */
export function useTokenField(
  fields: FieldView[],
  values: FieldValues,
  set: (changes: FieldValues) => void,
) {
  const field = fields.find(
    (candidate) => candidate.type === "token" && isFieldActive(candidate, values),
  );
  usePicker(
    field &&
      (({ id }) => {
        const allowed = field.options?.some((option) => option.value === id) ?? true;
        if (allowed) set({ [field.key]: id });
        return allowed;
      }),
  );
}
