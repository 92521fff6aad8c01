import { useSignal } from "@preact/signals";
import { X } from "lucide";
import { t } from "../../i18n";
import { sentence } from "../../i18n/ruleSystemText";
import type { EncounterView } from "../../net/protocol";
import { command } from "../../net/server";
import { useQuery } from "../../state/useQuery";
import { Button } from "../../ui/Button";
import { useWork } from "../../ui/Dialog";
import { dropIntent } from "./actionInProgress";
import { type Overriding, RuleFormFrame } from "./RuleFormFrame";

/** An encounter's next step, with its numbers open to the GM. */
export function NextTurnForm({ encounter }: { encounter: EncounterView }) {
  const overrides: Overriding = useSignal({});
  const work = useWork();
  const args = { id: encounter.id, turn: encounter.turn ?? 0, overrides: overrides.value ?? {} };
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
      action={sentence(encounter.next ?? "")}
      {...{ asked, overrides, work, submit }}
    >
      <p>{t("figure.overrideHint")}</p>
    </RuleFormFrame>
  );
}
