import { Check, ChevronsRight, Dices, Ellipsis, Flag, Hourglass, Trash2, UserPlus } from "lucide";
import { t } from "../i18n";
import { sentence, w } from "../i18n/words";
import type { EncounterKind, EncounterView, PromptView } from "../net/protocol";
import { Chart } from "../rules/Chart";
import { Fields, withDefaults } from "../rules/Control";
import { OfferButtons } from "../rules/OfferButtons";
import { offersFor } from "../rules/offers";
import { Countdown, whoIsAsked } from "../rules/PromptForm";
import { scene, selection, tokens } from "../state/desk";
import {
  chosenEncounter,
  chosenPrompt,
  combatantsOf,
  encounter,
  encounters,
  prompts,
} from "../state/encounters";
import { intent } from "../state/intent";
import { command, isGm, isPlaying, personAt } from "../state/session";
import { encounterKind, manifest, missingSystem } from "../state/system";
import { view } from "../state/view";
import { Button } from "../ui/Button";
import { confirmAction } from "../ui/Confirm";
import { Select } from "../ui/fields";
import { GLYPHS } from "../ui/glyphs";
import { Icon } from "../ui/Icon";
import { MenuButton, offered } from "../ui/Menu";
import { attempt } from "../ui/toasts";
import { awaited, moment, Stepper } from "./parts";
import { Roster } from "./Roster";

/** The selected tokens that could take part, or else all the scene's. */
function candidates(kind: EncounterKind, among = selection.value.length > 1 ? selection : tokens) {
  const sheetOf = (id: string | null) => view.actors.value[id ?? ""]?.kind ?? "";
  const busy = encounters.value
    .filter((one) => one.kind === kind.key && !one.ended)
    .flatMap((one) => combatantsOf(one.id).map(({ token }) => token));
  return among.value
    .filter(({ actor }) => !kind.sheets.length || kind.sheets.includes(sheetOf(actor)))
    .map(({ id }) => id)
    .filter((id) => !busy.includes(id));
}

function Starters() {
  const on = scene.value;
  if (!on) return null;
  async function start(kind: EncounterKind, scene: string): Promise<void> {
    const made = await attempt(
      command("encounter.create", { scene, kind: kind.key, tokens: candidates(kind) }),
    );
    if (made) chosenEncounter.value = null;
  }
  return (
    <div class="buttons">
      {manifest.value?.encounters.map((kind) => (
        <Button key={kind.key} icon={GLYPHS[kind.glyph]} onClick={() => start(kind, on.id)}>
          {t("encounter.new", { kind: w(`encounter.${kind.key}`) })}
        </Button>
      ))}
    </div>
  );
}

function Question({ prompt }: { prompt: PromptView }) {
  const who = (!prompt.referred && personAt(prompt.seat)?.name) || t("role.gm");
  const name = whoIsAsked(prompt);
  function open(): void {
    intent.value = null;
    chosenPrompt.value = prompt.id;
  }
  return (
    <li class={prompt.answered ? "answered" : ""}>
      <Icon icon={prompt.answered ? Check : Hourglass} />
      <span class="about">
        <strong>{name ?? who}</strong>
        <small>
          {[
            sentence(prompt.title),
            name && !name.startsWith(who) && who,
            prompt.answered && t("prompt.answered"),
          ]
            .filter(Boolean)
            .join(" · ")}
        </small>
      </span>
      <Countdown deadline={prompt.deadline} />
      {prompt.mine && isPlaying.value && (
        <Button look="quiet" onClick={open}>
          {t("prompt.answer")}
        </Button>
      )}
    </li>
  );
}

function Questions() {
  const ids = prompts.value.filter((one) => one.mine).map(({ id }) => id);
  if (!prompts.value.length) return null;
  return (
    <div>
      <h2 class="minor">{t("prompt.open")}</h2>
      <ul class="entries questions">
        {prompts.value
          .toSorted((a, b) => Number(a.answered) - Number(b.answered))
          .map((prompt) => (
            <Question key={prompt.id} prompt={prompt} />
          ))}
      </ul>
      {isGm.value && isPlaying.value && ids.length > 0 && (
        <Button look="quiet" onClick={() => attempt(command("prompts.default", { ids }))}>
          {t("prompt.allByDefault", { count: ids.length })}
        </Button>
      )}
    </div>
  );
}

function GmMenu({ shown, kind }: { shown: EncounterView; kind: EncounterKind }) {
  const { id, turn, ended, round } = shown;
  const confirmed = (name: "encounter.end" | "encounter.delete") => () =>
    confirmAction({
      title: t(name),
      text: t(`${name}Warning`),
      action: t(name),
      run: () => command(name, { id }),
    });
  const running = round > 0 && !ended;
  const actions = offered(
    !ended &&
      kind.initiative && {
        icon: Dices,
        label: t("encounter.roll"),
        run: () => attempt(command("encounter.roll", { id })),
      },
    running &&
      turn !== null &&
      kind.initiative && {
        icon: ChevronsRight,
        label: t("encounter.skip"),
        run: () => attempt(command("encounter.next", { id, turn, whole_phase: true })),
      },
    running && { icon: Flag, label: t("encounter.end"), run: confirmed("encounter.end") },
    {
      icon: Trash2,
      label: t("encounter.delete"),
      run: running
        ? confirmed("encounter.delete")
        : () => attempt(command("encounter.delete", { id })),
    },
  );
  const withOffers = async () => [...(await offersFor({ encounter: id })), ...actions];
  return <MenuButton icon={Ellipsis} label={t("encounter.menu")} actions={withOffers} />;
}

function Fight({ shown, kind }: { shown: EncounterView; kind: EncounterKind }) {
  const { id } = shown;
  const mastered = isGm.value && isPlaying.value;
  const joining = mastered && !shown.ended ? candidates(kind, selection) : [];
  return (
    <>
      <div class="fight-title">
        <h2>
          {[w(`encounter.${kind.key}`), shown.round > 0 && moment(shown)]
            .filter(Boolean)
            .join(" · ")}
        </h2>
        {mastered && <GmMenu shown={shown} kind={kind} />}
      </div>
      <Stepper encounter={shown} />
      {shown.hint && <p class="advice">{sentence(shown.hint)}</p>}
      {shown.ended && <p class="outcome">{awaited(shown)}</p>}
      {mastered && shown.round === 0 && !shown.ended && (
        <>
          <p class="advice">{t("encounter.preparing")}</p>
          <Fields
            lazy
            fields={kind.fields}
            values={withDefaults(kind.fields, shown.values)}
            onChange={(values) => attempt(command("encounter.update", { id, values }))}
          />
        </>
      )}
      {!isGm.value && <OfferButtons situation={{ encounter: id }} />}
      <Questions />
      {shown.ended && shown.chart && <Chart chart={shown.chart} />}
      <Roster encounter={shown} />
      {joining.length > 0 && (
        <Button
          icon={UserPlus}
          onClick={() => attempt(command("encounter.join", { id, tokens: joining }))}
        >
          {t("encounter.join", { count: joining.length })}
        </Button>
      )}
      {!shown.ended && shown.chart && <Chart chart={shown.chart} />}
    </>
  );
}

export function Combat() {
  const shown = encounter.value;
  const kind = shown && encounterKind(shown.kind);
  const mastered = isGm.value && isPlaying.value;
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
          onChange={(id) => (chosenEncounter.value = id)}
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
          <Questions />
        </>
      )}
      {mastered && <Starters />}
    </section>
  );
}
