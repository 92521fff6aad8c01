/** What the timeline marks in the period that it shows. */

import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Landmark, Timeline } from "../../net/protocol";
import { query } from "../../net/server";
import { refreshOnChange } from "../../state/refreshOnChange";
import { isGm } from "../../state/session";
import { live, snapshotCount, viewedSeat } from "../../state/view";
import { type Period, period } from "../replay/chapterRanges";
import { seek } from "../replay/playback";
import { position } from "../replay/position";

const REST_MS = 1000;

/** Where there is room for only one, the earlier in this list is drawn. */
const PRECEDENCE: Landmark["kind"][] = [
  "bookmark",
  "rewind",
  "outcome",
  "round",
  "scene",
  "critical",
  "phase",
];

const read = signal<(Timeline & { of: string }) | null>(null);
const subject = computed(() => [period.value?.id, viewedSeat.value, snapshotCount.value].join());

export const marks = computed(() => (read.value?.of === subject.value ? read.value : null));

export function useMarks({ start }: Period): void {
  const of = subject.value;
  useEffect(() => {
    let known: Timeline | null = null;
    return refreshOnChange(async (wanted) => {
      const last = period.value?.end ?? 0;
      // Only a GM is shown what has been undone, which new entries change anywhere in the past.
      const kept = isGm.value ? null : known;
      if (kept && kept.last >= last) return;
      const args = { first: (kept?.last ?? start) + 1, last, as: viewedSeat.value };
      const fresh = await query("history.timeline", args);
      known = {
        ...fresh,
        landmarks: [...(kept?.landmarks ?? []), ...fresh.landmarks],
        withheld: [...(kept?.withheld ?? []), ...fresh.withheld],
        prepared: [...(kept?.prepared ?? []), ...fresh.prepared],
      };
      if (wanted()) read.value = { ...known, of };
    }, REST_MS);
  }, [of, start, live.bookmarks.value]);
}

/** The last scene, round, phase or outcome that the replay has passed. */
export const heading = computed(() =>
  marks.value?.landmarks.findLast(
    ({ seq, kind }) =>
      seq === position.value ||
      (seq < position.value && !["critical", "bookmark", "rewind"].includes(kind)),
  ),
);

export function leap(direction: 1 | -1): void {
  const { start = 0, end = 0 } = period.value ?? {};
  const stops = [start, ...(marks.value?.landmarks.map(({ seq }) => seq) ?? []), end];
  const to =
    direction > 0
      ? stops.find((seq) => seq > position.value)
      : stops.findLast((seq) => seq < position.value);
  if (to !== undefined) seek(to, period.value);
}

/** As many as fit with `gap` entries between any two. */
export function spaced(landmarks: Landmark[], gap: number): Landmark[] {
  const rank = ({ kind }: Landmark) => PRECEDENCE.indexOf(kind);
  const kept: Landmark[] = [];
  for (const one of landmarks.toSorted((a, b) => rank(a) - rank(b))) {
    if (kept.every(({ seq }) => Math.abs(seq - one.seq) >= gap)) kept.push(one);
  }
  return kept.sort((a, b) => a.seq - b.seq);
}
