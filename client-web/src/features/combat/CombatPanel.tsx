import { Users } from "lucide";
import { t } from "../../i18n";
import { sayCapitalised, w } from "../../i18n/ruleSystemText";
import type { EncounterKind, EncounterView } from "../../net/protocol";
import { command } from "../../net/server";
import { encounters } from "../../state/encounters";
import { encounterKind, missingSystem } from "../../state/ruleSystem";
import { isGm, isPlayingAsGm } from "../../state/session";
import { Button } from "../../ui/Button";
import { openDialog } from "../../ui/Dialog";
import { Select } from "../../ui/formFields";
import { attempt } from "../../ui/toasts";
import { RoundChart } from "../ruleCards/RoundChart";
import { FieldList } from "../ruleFields/FieldList";
import { withDefaults } from "../ruleFields/fieldValues";
import { ActionButtons } from "../ruleForms/ActionButtons";
import { TeamsDialog } from "../teams/TeamsDialog";
import { CombatantList } from "./CombatantList";
import { chooseEncounter, encounter, isRanked } from "./currentEncounter";
import { EncounterMenu } from "./EncounterMenu";
import { JoinEncounterButton, StartEncounterButtons } from "./EnlistButtons";
import { OpenPrompts } from "./OpenPrompts";
import { PhaseStepper } from "./PhaseStepper";
import { Meters } from "./ScoreGauges";
import { awaited, moment } from "./statusText";

function Fight({ shown, kind }: { shown: EncounterView; kind: EncounterKind }) {
  const { id } = shown;
  const mastered = isPlayingAsGm.value;
  return (
    <>
      <div class="fight-title">
        <h2>
          {[w(`encounter.${kind.key}`), shown.round > 0 && !shown.ended && moment(shown)]
            .filter(Boolean)
            .join(" · ")}
        </h2>
        {mastered && <EncounterMenu shown={shown} kind={kind} />}
      </div>
      <PhaseStepper encounter={shown} />
      {shown.hint && <p class="advice">{sayCapitalised(shown.hint)}</p>}
      {shown.ended && <p class="outcome">{awaited(shown)}</p>}
      <Meters encounter={shown} />
      {mastered && shown.round === 0 && !shown.ended && (
        <>
          <p class="advice">{t("encounter.preparing")}</p>
          <FieldList
            lazy
            record={id}
            fields={kind.fields}
            values={withDefaults(kind.fields, shown.values)}
            onChange={(values) => attempt(command("encounter.update", { id, values }))}
          />
          {!isRanked(shown) && (
            <Button icon={Users} onClick={() => openDialog(<TeamsDialog />)}>
              {t("team.title")}
            </Button>
          )}
        </>
      )}
      {!isGm.value && <ActionButtons situation={{ encounter: id }} />}
      <OpenPrompts />
      {shown.ended && shown.chart && <RoundChart chart={shown.chart} />}
      {mastered && !shown.ended && <JoinEncounterButton shown={shown} kind={kind} />}
      <CombatantList encounter={shown} />
      {!shown.ended && shown.chart && <RoundChart chart={shown.chart} />}
    </>
  );
}

export function CombatPanel() {
  const shown = encounter.value;
  const kind = shown && encounterKind(shown.kind);
  const mastered = isPlayingAsGm.value;
  const label = (one: EncounterView, index: number) =>
    `${index + 1}. ${w(`encounter.${one.kind}`)}${one.round ? ` · ${moment(one)}` : ""}`;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="panel combat" tabIndex={0} aria-label={t("tab.combat")}>
      {encounters.value.length > 1 && !missingSystem.value && (
        <Select
          bare
          label={t("encounter.which")}
          value={shown?.id ?? null}
          onChange={chooseEncounter}
          options={encounters.value.map((one, index) => ({
            value: one.id,
            label: label(one, index),
          }))}
        />
      )}
      {shown && kind ? (
        <Fight shown={shown} kind={kind} />
      ) : (
        <>
          <p class="empty">{t(mastered ? "encounter.noneGm" : "encounter.none")}</p>
          <OpenPrompts />
        </>
      )}
      {mastered && <StartEncounterButtons />}
    </section>
  );
}
