/** The time in the game, which the GM moves on. */

import { Clock, FastForward, Pencil } from "lucide";
import { formatList, formatSpan, t } from "../../i18n";
import type { ClockPreview } from "../../net/protocol";
import { command, query } from "../../net/server";
import { manifest } from "../../state/ruleSystem";
import { isPlayingAsGm } from "../../state/session";
import { view } from "../../state/view";
import { FormDialog, openDialog } from "../../ui/Dialog";
import { NumberField, Select, useDraft } from "../../ui/formFields";
import { Icon } from "../../ui/Icon";
import { MenuButton, type MenuItem } from "../../ui/Menu";
import { Notice } from "../../ui/Notice";
import { attempt } from "../../ui/toasts";
import { RuleCard } from "../ruleCards/RuleCard";

const MINUTES = { minute: 1, hour: 60, day: 1440, week: 10_080, month: 43_200 };
type Unit = keyof typeof MINUTES;

const LEAPS: [number, Unit][] = [
  [1, "minute"],
  [10, "minute"],
  [1, "hour"],
  [8, "hour"],
  [1, "day"],
  [1, "week"],
  [1, "month"],
];

function Warning({ minutes, cards, victims }: ClockPreview & { minutes: number }) {
  return (
    <FormDialog
      danger
      title={t("clock.advance")}
      action={t("clock.anyway")}
      run={() => command("clock.advance", { minutes })}
    >
      <Notice tone="warning">
        {t("clock.victims", { names: formatList(victims), count: victims.length })}
      </Notice>
      {cards.map((card, index) => (
        <RuleCard key={index} card={card} />
      ))}
    </FormDialog>
  );
}

/** Asks first if the time would cost someone their life or their senses. */
async function advance(count: number, unit: Unit): Promise<void> {
  const minutes = Math.round(count * MINUTES[unit]);
  const foreseen = await query("clock.preview", { minutes });
  if (foreseen.victims.length) openDialog(<Warning minutes={minutes} {...foreseen} />);
  else await command("clock.advance", { minutes });
}

function LeapDialog() {
  const { values, bind } = useDraft({ count: 2, unit: "day" as Unit });
  const units = Object.keys(MINUTES) as Unit[];
  return (
    <FormDialog
      title={t("clock.advance")}
      action={t("clock.advance")}
      run={() => advance(values.count, values.unit)}
    >
      <NumberField label={t("field.count")} autofocus {...bind("count")} />
      <Select
        label={t("clock.unit")}
        options={units.map((value) => ({ value, label: t(`clock.${value}`) }))}
        {...bind("unit")}
      />
    </FormDialog>
  );
}

const leaps = (): MenuItem[] => [
  ...LEAPS.map(([count, unit]) => ({
    icon: FastForward,
    label: `+ ${formatSpan(count, unit)}`,
    run: () => attempt(advance(count, unit)),
  })),
  { icon: Pencil, label: t("clock.other"), run: () => openDialog(<LeapDialog />) },
];

export function GameClock() {
  if (!manifest.value?.clock) return null;
  const gone = view.clock.value.clock?.minutes ?? 0;
  const time = t("clock.time", {
    day: Math.floor(gone / MINUTES.day) + 1,
    hour: String(Math.floor(gone / MINUTES.hour) % 24),
    minute: String(gone % MINUTES.hour).padStart(2, "0"),
  });
  return (
    <div class="game-clock floating">
      <Icon icon={Clock} />
      <span role="timer" aria-label={t("clock.title")}>
        {time}
      </span>
      {isPlayingAsGm.value && (
        <MenuButton icon={FastForward} label={t("clock.advance")} actions={leaps()} />
      )}
    </div>
  );
}
