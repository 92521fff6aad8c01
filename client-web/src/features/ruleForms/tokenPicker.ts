/** Forms that are filled by clicking on tokens. */

import { useEffect } from "preact/hooks";
import type { FieldView, TokenView } from "../../net/protocol";
import { type FieldValues, isFieldActive } from "../ruleFields/fieldValues";
import { setPicker } from "./actionInProgress";

/** While there is a `pick`, it is offered each token that is clicked, and says whether it took it. */
export function usePicker(pick: ((token: TokenView) => boolean) | undefined): void {
  useEffect(() => {
    if (!pick) return;
    setPicker(pick);
    return () => {
      setPicker(null);
    };
  });
}

/** Let a click on the map fill the form's token field, if it shows one. */
export function useTokenField(
  fields: FieldView[],
  values: FieldValues,
  set: (changes: FieldValues) => void,
) {
  const field = fields.find((one) => one.type === "token" && isFieldActive(one, values));
  usePicker(
    field &&
      (({ id }) => {
        const allowed = field.options?.some((option) => option.value === id) ?? true;
        if (allowed) set({ [field.key]: id });
        return allowed;
      }),
  );
}
