/** The form in which the GM overrides the numbers of an encounter's next step. */

import { X } from "lucide";
import { useState } from "preact/hooks";
import { t } from "../../i18n";
import { sayCapitalised } from "../../i18n/ruleSystemText";
import type { EncounterView } from "../../net/protocol";
import { command } from "../../net/server";
import { useQuery } from "../../state/useQuery";
import { Button } from "../../ui/Button";
import { useAsyncAction } from "../../ui/Dialog";
import type { FigureOverrides } from "../ruleCards/RollFigures";
import { dropIntent } from "./actionInProgress";
import { RuleFormFrame } from "./RuleFormFrame";

export function NextTurnForm({ encounter }: { encounter: EncounterView }) {
  const [overrides, setOverrides] = useState<FigureOverrides | undefined>({});
  const work = useAsyncAction();
  const args = { id: encounter.id, turn: encounter.turn ?? 0, overrides: overrides ?? {} };
  const asked = useQuery("encounter.preview", args);
  const submit = () =>
    work.run(async () => {
      await command("encounter.next", args);
      dropIntent();
    });
  return (
    <RuleFormFrame
      title={t("figure.override")}
      corner={<Button icon={X} label={t("close")} onClick={dropIntent} />}
      action={sayCapitalised(encounter.next ?? "")}
      {...{ asked, overrides, setOverrides, work, submit }}
    >
      <p>{t("figure.overrideHint")}</p>
    </RuleFormFrame>
  );
}
