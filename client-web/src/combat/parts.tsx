/** What the encounter's banner and its panel both show. */

import { useSignal } from "@preact/signals";
import { ChevronsRight, Pencil } from "lucide";
import { compareNames, formatList, formatNumber, t } from "../i18n";
import { say, sentence, w } from "../i18n/words";
import type { EncounterView, MeterView, Preview, SideView } from "../net/protocol";
import { useQuery } from "../rules/useQuery";
import { combatantsOf, prompts } from "../state/encounters";
import { intent } from "../state/intent";
import { command, isGm, isPlaying, personAt } from "../state/session";
import { encounterKind } from "../state/system";
import { teamById } from "../state/teams";
import { view } from "../state/view";
import { useArming } from "../ui/arming";
import { Button } from "../ui/Button";
import { attempt } from "../ui/toasts";

type Of = { encounter: EncounterView };

export function moment({ round, ended, kind }: EncounterView): string {
  if (ended) return t("encounter.over");
  return round ? t("encounter.round", { round }) : w(`encounter.${kind}`);
}

/** Whose turn it is, or whose answers are awaited. */
export function awaited(encounter: EncounterView): string {
  if (encounter.outcome) return sentence(encounter.outcome);
  const open = prompts.value.filter((one) => one.encounter === encounter.id && !one.answered);
  const named = open.map((one) => (!one.referred && personAt(one.seat)?.name) || "");
  const people = named.filter(Boolean).sort(compareNames);
  if (named.includes("")) people.push(t("encounter.theGm"));
  if (people.length) return t("encounter.awaiting", { names: formatList([...new Set(people)]) });
  const playing = combatantsOf(encounter.id).filter((one) => one.current);
  const [name, ...others] = new Set(
    playing.map((one) => one.group ?? view.tokens.value[one.token]?.name),
  );
  if (others.length) return t("encounter.acting", { count: playing.length });
  if (name) return t("encounter.turnOf", { name });
  return isGm.value ? "" : t("encounter.awaiting", { names: t("encounter.theGm") });
}

export function Stepper({ encounter }: Of) {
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

type Level = Pick<MeterView, "value" | "max"> & Record<"name" | "colour", string | undefined>;

function Gauge({ name, colour, value, max }: Level) {
  const share = value !== null && max ? Math.min(Math.max(value / max, 0), 1) : null;
  return (
    <div class="side" style={{ "--seat": colour, "--share": share ?? 0 }}>
      <strong title={name}>{name}</strong>
      <b>
        {value === null ? "?" : formatNumber(value)}
        {max !== null && <small> / {say(max)}</small>}
      </b>
      <i class={share === null ? "unknown" : ""} />
    </div>
  );
}

export function SideGauge({ side: { team, value, max } }: { side: SideView }) {
  const { name, colour } = teamById(team) ?? {};
  return <Gauge {...{ name, colour, value, max }} />;
}

export function Meters({ encounter: { meters } }: Of) {
  if (!meters?.length) return null;
  return (
    <ul class="meters" aria-label={t("encounter.meters")}>
      {meters.map((meter, place) => (
        <li key={place} class={meter.value === 0 ? "spent" : ""}>
          <Gauge {...meter} name={sentence(meter.label)} />
        </li>
      ))}
    </ul>
  );
}

export function NextButton({ encounter }: Of) {
  const { id, turn, next } = encounter;
  const args = turn === null || !isPlaying.value ? null : { id, turn };
  const { answer } = useQuery<Preview>("encounter.preview", isGm.value ? args : null);
  const arming = useArming(turn);
  const sent = useSignal(false);
  if (!args || !next) return null;
  const advance = async () => {
    sent.value = true;
    await attempt(command("encounter.next", args));
    sent.value = false;
  };
  return (
    <div class="next">
      <Button icon={ChevronsRight} look="primary" disabled={arming || sent.value} onClick={advance}>
        {sentence(next)}
      </Button>
      {answer?.figures.length ? (
        <Button
          icon={Pencil}
          label={t("figure.override")}
          onClick={() => (intent.value = { encounter: id, turn: args.turn })}
        />
      ) : null}
    </div>
  );
}
