import { Focus } from "lucide";
import { t } from "../i18n";
import type { EncounterView } from "../net/protocol";
import { showTab, sidebarOpen, tab } from "../state/desk";
import { encounter, isMyMove, sidesOf } from "../state/encounters";
import { missingSystem } from "../state/system";
import { inPast } from "../state/view";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { frame, useFraming } from "./framing";
import { Meters, SideGauge } from "./Gauges";
import { NextButton } from "./NextButton";
import { Stepper } from "./Stepper";
import { awaited, moment } from "./status";

/** The encounter at a glance, so that the sidebar can stay on the chat. */
export function Banner() {
  if (missingSystem.value) {
    return (
      <div class="read-only">
        <Notice tone="warning">{t("system.missing", { name: missingSystem.value })}</Notice>
      </div>
    );
  }
  return encounter.value ? <Glance key={encounter.value.id} shown={encounter.value} /> : null;
}

function Glance({ shown }: { shown: EncounterView }) {
  useFraming(shown);
  const mine = !shown.ended && !inPast.value && isMyMove.value;
  return (
    <section class="fight floating" aria-label={t("encounter.banner")}>
      <button type="button" class="moment" onClick={() => showTab("combat")}>
        <strong>{moment(shown)}</strong>
        <small aria-live="polite" class={mine ? "yours" : ""}>
          {mine ? t("prompt.yours") : awaited(shown)}
        </small>
      </button>
      <Stepper encounter={shown} />
      {shown.sides.length > 0 && (
        <div class="sides">
          {sidesOf(shown).map((side) => (
            <SideGauge key={side.team} side={side} />
          ))}
        </div>
      )}
      <Button icon={Focus} label={t("encounter.frame")} onClick={() => frame(shown.id)} />
      <NextButton encounter={shown} />
      {tab.value !== "combat" || !sidebarOpen.value ? <Meters encounter={shown} /> : null}
    </section>
  );
}
