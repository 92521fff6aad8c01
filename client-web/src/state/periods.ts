/** The stretches that the timeline can show: each chapter, and what was done after a GM ended one. */
import { computed, effect, signal } from "@preact/signals";
import { formatDate, t } from "../i18n";
import type { ChapterView } from "../net/protocol";
import { live, replayed, viewSeq } from "./view";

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

export const chosenPeriod = signal<string | null>(null);

/** The one that was chosen, for as long as the replay stays within it. */
export const period = computed(() => {
  const seq = replayed.value?.seq;
  const holds = ({ start, end }: Period) => seq === undefined || (start <= seq && seq <= end);
  const chosen = periods.value.find(({ id }) => id === chosenPeriod.value);
  if (chosen && holds(chosen)) return chosen;
  const candidates = periods.value.filter((one) => (seq === undefined ? !one.interlude : true));
  const within = candidates.find(
    ({ start, end }) => seq !== undefined && start < seq && seq <= end,
  );
  return within ?? candidates.findLast(holds) ?? candidates.at(-1);
});

effect(() => {
  chosenPeriod.value = replayed.value ? (period.value?.id ?? null) : null;
});

export function periodName({ chapter: { name, number, time }, interlude }: Period): string {
  const title = name ?? t("chapter.numbered", { number });
  if (interlude) return t("chapter.after", { name: title });
  return name || time === null ? title : `${title} · ${formatDate(time)}`;
}
