/** Reads the landmarks and the stretches that the timeline marks in the period that it shows. */

import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Landmark, Timeline } from "../../net/protocol";
import { query } from "../../net/server";
import { refreshOnChange } from "../../state/refreshOnChange";
import { isGm } from "../../state/session";
import { live, snapshotCount, viewedSeat } from "../../state/view";
import { currentPeriod, type Period } from "../replay/periods";
import { seek } from "../replay/playback";
import { replayPosition } from "../replay/position";

const REFRESH_INTERVAL_MS = 1000;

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

const loaded = signal<(Timeline & { queryKey: string }) | null>(null);
const currentKey = computed(() =>
  [currentPeriod.value?.id, viewedSeat.value, snapshotCount.value].join(),
);

/** The landmarks and stretches of the current period, or null until they have been read. */
export const timelineMarks = computed(() =>
  loaded.value?.queryKey === currentKey.value ? loaded.value : null,
);

/** Keeps `timelineMarks` up to date while the calling component is on screen. */
export function useTimelineMarks({ start }: Period): void {
  const queryKey = currentKey.value;
  useEffect(() => {
    let known: Timeline | null = null;
    return refreshOnChange(async (wanted) => {
      const last = currentPeriod.value?.end ?? 0;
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
      if (wanted()) loaded.value = { ...known, queryKey };
    }, REFRESH_INTERVAL_MS);
  }, [queryKey, start, live.bookmarks.value]);
}

/** The last scene, round, phase or outcome that the replay has passed. */
export const currentLandmark = computed(() =>
  timelineMarks.value?.landmarks.findLast(
    ({ seq, kind }) =>
      seq === replayPosition.value ||
      (seq < replayPosition.value && !["critical", "bookmark", "rewind"].includes(kind)),
  ),
);

/** Moves the replay to the next or the previous landmark, or else to that end of the period. */
export function seekLandmark(direction: 1 | -1): void {
  const { start = 0, end = 0 } = currentPeriod.value ?? {};
  const stops = [start, ...(timelineMarks.value?.landmarks.map(({ seq }) => seq) ?? []), end];
  const to =
    direction > 0
      ? stops.find((seq) => seq > replayPosition.value)
      : stops.findLast((seq) => seq < replayPosition.value);
  if (to !== undefined) seek(to, currentPeriod.value);
}

/** Keeps as many landmarks as fit with `gap` entries between any two. */
export function spaceOutLandmarks(landmarks: Landmark[], gap: number): Landmark[] {
  const rank = ({ kind }: Landmark) => PRECEDENCE.indexOf(kind);
  const kept: Landmark[] = [];
  for (const landmark of landmarks.toSorted((a, b) => rank(a) - rank(b))) {
    if (kept.every(({ seq }) => Math.abs(seq - landmark.seq) >= gap)) kept.push(landmark);
  }
  return kept.sort((a, b) => a.seq - b.seq);
}
