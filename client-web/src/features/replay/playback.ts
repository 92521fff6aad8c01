/** This person's own replay: seeking, stepping and playing, and showing it to the table. */

import { batch, computed, effect, untracked } from "@preact/signals";
import { connection, query } from "../../net/server";
import { createSignal } from "../../signals/createSignal";
import { setTimelineOpen, timelineOpen } from "../../state/uiState";
import {
  live,
  replayFrame,
  setWatchingScreening,
  shownView,
  showReplayFrame,
  snapshotCount,
  viewAsSeat,
  viewedSeat,
  viewSeq,
  watchingScreening,
} from "../../state/view";
import { type PastFrame, viewFromSnapshot } from "../../state/viewDeltas";
import { attempt } from "../../ui/toasts";
import { choosePeriod, type Period, period } from "./chapterRanges";
import { dwell } from "./frameDuration";
import { isReplaying, position, setSought, sought } from "./position";
import { ReplayBuffer } from "./ReplayBuffer";

const SCREEN_EVERY_MS = 100;
/** Quick presses all count on a slow line, but a held key stops soon after it is let go. */
const MOST_STEPS_OWED = 4;

const [running, setRunning] = createSignal(false);
export const [speed, setSpeed] = createSignal(1);
/** A held scrubber keeps a running replay still. */
export const [scrubbing, setScrubbing] = createSignal(false);
const [showing, setShowing] = createSignal(false);
/** The point asked for lies in a withheld stretch, so an earlier one stands for it. */
const [veiled, setVeiled] = createSignal(false);
/** The view of the seat that a GM looks through keeps pace with the present, with no timeline. */
const [shadowing, setShadowing] = createSignal(false);

export { running, shadowing, showing, veiled };

export const play = () => setRunning(true);
export const pause = () => setRunning(false);

let buffer: ReplayBuffer | null = null;
let seeking: Promise<void> | null = null;
/** Rises whenever answers that are on their way stop being wanted. */
let take = 0;
let shownSince = 0;

function show(frame: PastFrame, withheld = false): void {
  shownSince = performance.now();
  batch(() => {
    showReplayFrame(frame);
    setVeiled(withheld);
    setWatchingScreening(false);
  });
}

/** One question at a time, and always about the latest point: a scrubber outruns any server. */
async function pursue(): Promise<void> {
  while (sought.value !== null) {
    const [seq, seat, asked] = [sought.value, viewedSeat.value, take];
    const answer = await attempt(connection.replay(seq, seat));
    if (asked !== take) continue;
    batch(() => {
      if (answer) {
        const frame = {
          seq,
          time: answer.time,
          view: viewFromSnapshot(answer.view, shownView.value),
        };
        buffer = new ReplayBuffer(frame, seat);
        show(frame, answer.withheld);
        if (sought.value === seq) setSought(null);
      } else stopReplay();
    });
  }
  seeking = null;
}

function ask(seq: number): void {
  buffer = null;
  setSought(Math.max(0, Math.min(seq, viewSeq.value)));
  seeking ??= pursue();
}

/** A point between two periods is in both, so `within` says which the timeline is to show. */
export function seek(seq: number, within?: Period): void {
  batch(() => {
    if (within) choosePeriod(within.id);
    setTimelineOpen(true);
    ask(seq);
  });
}

export const openPeriod = (chosen: Period) => seek(chosen.start, chosen);

function reread(): void {
  take += 1;
  if (shadowing.value) ask(viewSeq.value);
  else seek(position.value);
}

export function lookThrough(seat: string | null): void {
  viewAsSeat(seat);
  reread();
}

export function shadow(seat: string): void {
  batch(() => {
    setTimelineOpen(false);
    setRunning(false);
    setShowing(false);
    setShadowing(true);
    lookThrough(seat);
  });
}

function stopReplay(): void {
  take += 1;
  buffer = null;
  batch(() => {
    setSought(null);
    showReplayFrame(null);
    viewAsSeat(null);
    setRunning(false);
    setShowing(false);
    setVeiled(false);
    setShadowing(false);
  });
}

export function backToPresent(): void {
  batch(() => {
    stopReplay();
    setWatchingScreening(false);
  });
}

export function closeTimeline(): void {
  batch(() => {
    stopReplay();
    setTimelineOpen(false);
  });
}

export function togglePlay(): void {
  const shown = period.value;
  batch(() => {
    setRunning(!running.value);
    if (running.value && shown && (!isReplaying.value || position.value >= shown.end)) {
      openPeriod(shown);
    }
  });
}

export function toggleShowing(): void {
  batch(() => {
    setShowing(!showing.value);
    if (showing.value && !isReplaying.value && period.value) openPeriod(period.value);
  });
}

/** The frame after the present one, or else the same view as far on as nothing changes it. */
async function following(
  from: PastFrame,
  on: ReplayBuffer,
  last: number,
): Promise<PastFrame | undefined> {
  const next = await attempt(on.after(from.seq, last));
  return next === null ? { ...from, seq: Math.max(from.seq, Math.min(on.until, last)) } : next;
}

let steps = Promise.resolve();
let stepsOwed = 0;

/** To the next change that this seat could see, or the one before. */
export function step(direction: 1 | -1): void {
  const asked = take;
  setRunning(false);
  if (stepsOwed >= MOST_STEPS_OWED) return;
  stepsOwed += 1;
  steps = steps.then(async () => {
    await seeking;
    if (asked === take) await takeStep(direction);
    stepsOwed -= 1;
  });
}

async function takeStep(direction: 1 | -1): Promise<void> {
  const [from, on, seq] = [replayFrame.value, buffer, position.value];
  const unmoved = () => replayFrame.value === from && buffer === on && sought.value === null;
  if (direction > 0) {
    const next = from && on && (await following(from, on, viewSeq.value));
    if (next && unmoved()) show(next);
    return;
  }
  const remembered = on?.before(seq);
  if (remembered) return show(remembered);
  const args = { seq, as: viewedSeat.value };
  const found = await attempt(query("history.back", args));
  if (found && unmoved()) seek(found.seq);
}

effect(() => {
  if (!running.value || scrubbing.value || sought.value !== null) return;
  const [frame, pace] = [replayFrame.value, speed.value];
  if (!frame || !buffer) return;
  let wanted = true;
  let timer = 0;
  void following(frame, buffer, period.peek()?.end ?? 0).then((next) => {
    if (!wanted) return;
    if (!next || next.seq === frame.seq) setRunning(false);
    else {
      const left = shownSince + dwell(frame, next) / pace - performance.now();
      timer = setTimeout(() => show(next), left);
    }
  });
  return () => {
    wanted = false;
    clearTimeout(timer);
  };
});

effect(() => {
  if (timelineOpen.value) setShadowing(false);
  if (!shadowing.value || sought.value !== null) return;
  const [frame, last] = [replayFrame.value, viewSeq.value];
  if (!frame || !buffer || frame.seq >= last) return;
  let wanted = true;
  void following(frame, buffer, last).then((next) => {
    if (!wanted) return;
    if (!next) stopReplay();
    else if (next.seq > frame.seq) show(next, veiled.value && next.view === frame.view);
  });
  return () => {
    wanted = false;
  };
});

effect(() => {
  void [snapshotCount.value, live.withheld.value];
  untracked(() => isReplaying.value && reread());
});

effect(() => {
  if (watchingScreening.value) untracked(closeTimeline);
});

const projected = computed(() => (showing.value ? (replayFrame.value?.seq ?? null) : null));
let projecting = false;
let projection = 0;

// The server ends a showing with its socket and at an erasure, so it is told again after either.
effect(() => {
  void [projected.value, snapshotCount.value, live.withheld.value];
  // Another GM has taken the screen, and ending it would cut theirs.
  if (watchingScreening.value) projecting = false;
  if (connection.status.value !== "online" || (projected.value === null && !projecting)) return;
  if (projection) return;
  projection = setTimeout(() => {
    projection = 0;
    const seq = projected.value;
    if (seq !== null || projecting) connection.sendGesture({ t: "screen", seq });
    projecting = seq !== null;
  }, SCREEN_EVERY_MS);
});
