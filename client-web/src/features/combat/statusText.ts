/** Where an encounter stands, in words. */

import { compareNames, formatList, t } from "../../i18n";
import { sayCapitalised, w } from "../../i18n/ruleSystemText";
import type { EncounterView } from "../../net/protocol";
import { combatantsOf } from "../../state/encounters";
import { isGm } from "../../state/session";
import { view } from "../../state/view";
import { answererOf, prompts } from "../ruleForms/prompts";

export function moment({ round, ended, kind }: EncounterView): string {
  if (ended) return t("encounter.over");
  return round ? t("encounter.round", { round }) : w(`encounter.${kind}`);
}

/** Whose turn it is, or whose answers are awaited. */
export function awaited(encounter: EncounterView): string {
  if (encounter.outcome) return sayCapitalised(encounter.outcome);
  const open = prompts.value.filter((one) => one.encounter === encounter.id && !one.answered);
  const people = open.flatMap((one) => answererOf(one) ?? []).sort(compareNames);
  if (people.length < open.length) people.push(t("encounter.theGm"));
  if (people.length) return t("encounter.awaiting", { names: formatList([...new Set(people)]) });
  const playing = combatantsOf(encounter.id).filter((one) => one.current);
  const [name, ...others] = new Set(
    playing.map((one) => one.group ?? view.tokens.value[one.token]?.name),
  );
  if (others.length) return t("encounter.acting", { count: playing.length });
  if (name) return t("encounter.turnOf", { name });
  return isGm.value ? "" : t("encounter.awaiting", { names: t("encounter.theGm") });
}
