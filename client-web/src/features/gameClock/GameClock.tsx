/** Shows the time in the game, and lets a GM advance it. */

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
type TimeUnit = keyof typeof MINUTES;

const QUICK_ADVANCES: [number, TimeUnit][] = [
  [1, "minute"],
  [10, "minute"],
  [1, "hour"],
  [8, "hour"],
  [1, "day"],
  [1, "week"],
  [1, "month"],
];

function VictimsDialog({ minutes, cards, victims }: ClockPreview & { minutes: number }) {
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

/** Advances the clock, but asks first if a character would die or lose consciousness. */
async function advance(count: number, unit: TimeUnit): Promise<void> {
  const minutes = Math.round(count * MINUTES[unit]);
  const preview = await query("clock.preview", { minutes });
  if (preview.victims.length) openDialog(<VictimsDialog minutes={minutes} {...preview} />);
  else await command("clock.advance", { minutes });
}

function AdvanceClockDialog() {
  const { values, bind } = useDraft({ count: 2, unit: "day" as TimeUnit });
  const units = Object.keys(MINUTES) as TimeUnit[];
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

const advanceMenuItems = (): MenuItem[] => [
  ...QUICK_ADVANCES.map(([count, unit]) => ({
    icon: FastForward,
    label: `+ ${formatSpan(count, unit)}`,
    run: () => attempt(advance(count, unit)),
  })),
  { icon: Pencil, label: t("clock.other"), run: () => openDialog(<AdvanceClockDialog />) },
];

export function GameClock() {
  if (!manifest.value?.clock) return null;
  const elapsed = view.clock.value.clock?.minutes ?? 0;
  const time = t("clock.time", {
    day: Math.floor(elapsed / MINUTES.day) + 1,
    hour: String(Math.floor(elapsed / MINUTES.hour) % 24),
    minute: String(elapsed % MINUTES.hour).padStart(2, "0"),
  });
  return (
    <div class="game-clock floating">
      <Icon icon={Clock} />
      <span role="timer" aria-label={t("clock.title")}>
        {time}
      </span>
      {isPlayingAsGm.value && (
        <MenuButton icon={FastForward} label={t("clock.advance")} actions={advanceMenuItems()} />
      )}
    </div>
  );
}
