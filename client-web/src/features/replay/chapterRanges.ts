/** The stretches that the timeline can show: each chapter, and what was done after a GM ended one. */

import { computed, effect, signal } from "@preact/signals";
import { formatDate, t } from "../../i18n";
import type { ChapterView } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { live, viewSeq } from "../../state/view";
import { isReplaying, position } from "./position";

export interface Period {
  id: string;
  chapter: ChapterView;
  interlude: boolean;
  /** The point just before its first entry. */
  start: number;
  end: number;
}

export const chapters = computed(() =>
  Object.values(live.chapters.value).sort((a, b) => a.first - b.first),
);

export const periods = computed(() =>
  chapters.value.flatMap((chapter, index): Period[] => {
    const limit = (chapters.value[index + 1]?.first ?? viewSeq.value + 1) - 1;
    const end = chapter.last ?? limit;
    const own = { id: chapter.id, chapter, interlude: false, start: chapter.first - 1, end };
    const after = { id: `after ${chapter.id}`, chapter, interlude: true, start: end, end: limit };
    return end < limit ? [own, after] : [own];
  }),
);

export const periodOf = (entry: number) =>
  periods.value.find(({ end }) => entry <= end) ?? periods.value.at(-1);

const [chosenPeriod, choosePeriod] = createSignal<string | null>(null);

export { choosePeriod };

/** A chapter with fewer entries has only just begun, and people come for the one before. */
const WORTH_REPLAYING = 10;

/** A chapter that this person has started is the one that they mean, however short. */
const ownChapter = signal(false);

export function noteOwnChapter(): void {
  ownChapter.value = true;
}

const latest = computed(() => {
  const whole = periods.value.filter(({ interlude }) => !interlude);
  const least = ownChapter.value ? 0 : WORTH_REPLAYING;
  return whole.findLast(({ start, end }) => end - start >= least) ?? whole.at(-1);
});

/** The one that was chosen, for as long as the replay stays within it. */
export const period = computed(() => {
  if (!isReplaying.value) return latest.value;
  const seq = position.value;
  const chosen = periods.value.find(({ id }) => id === chosenPeriod.value);
  if (chosen && chosen.start <= seq && seq <= chosen.end) return chosen;
  return periodOf(seq);
});

effect(() => {
  choosePeriod(isReplaying.value ? (period.value?.id ?? null) : null);
});

export function periodName({ chapter: { name, number, time }, interlude }: Period): string {
  const title = name ?? t("chapter.numbered", { number });
  if (interlude) return t("chapter.after", { name: title });
  return name || time === null ? title : `${title} · ${formatDate(time)}`;
}
