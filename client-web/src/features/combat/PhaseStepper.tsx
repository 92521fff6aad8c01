/** Shows the phases of an encounter's round, and marks the present one. */

import { t } from "../../i18n";
import { w } from "../../i18n/ruleSystemText";
import type { EncounterView } from "../../net/protocol";
import { encounterKind } from "../../state/ruleSystem";

export function PhaseStepper({ encounter }: { encounter: EncounterView }) {
  const phases = encounterKind(encounter.kind)?.phases ?? [];
  if (phases.length < 2 || encounter.ended) return null;
  const now = phases.indexOf(encounter.phase ?? "");
  return (
    <ol class="stepper" aria-label={t("encounter.phases")}>
      {phases.map((key, index) => (
        <li
          key={key}
          aria-current={index === now ? "step" : undefined}
          class={index < now ? "done" : ""}
        >
          <span>{w(`phase.${key}`)}</span>
        </li>
      ))}
    </ol>
  );
}
