/** The present and the past as the server sent them, and which of the two the page shows. */

import { computed, type ReadonlySignal } from "@preact/signals";
import type { Delta, Screening, Snapshot } from "../net/protocol";
import { createSignal } from "../signals/createSignal";
import { adopted, applied, EMPTY, type Frame, type View } from "./viewDeltas";

type Signals = { [Name in keyof View]: ReadonlySignal<View[Name]> };

function signalsOf(whole: ReadonlySignal<View>): Signals {
  const names = Object.keys(EMPTY) as (keyof View)[];
  const signals = names.map((name) => [name, computed(() => whole.value[name])]);
  return Object.fromEntries(signals);
}

const [present, setPresent] = createSignal(EMPTY);
/** The last entry that the live stream has told of. */
const [viewSeq, setViewSeq] = createSignal(0);
/** Counts snapshots. Nothing read of the past outlives one, since an erasure may have caused it. */
const [edition, setEdition] = createSignal(0);

export { edition, present, viewSeq };

/** Where this person's own replay stands. */
export const [replayed, showReplayFrame] = createSignal<Frame | null>(null);
/** What a GM is showing to the table. It is followed even by one who has left it. */
const [screened, setScreened] = createSignal<(Frame & { seat: string | null }) | null>(null);
export const [attending, setAttending] = createSignal(false);
export { screened };

export const past = computed<Frame | null>(
  () => (attending.value ? screened.value : null) ?? replayed.value,
);
export const inPast = computed(() => past.value !== null);
export const shownView = computed(() => past.value?.view ?? present.value);

/** What the page shows, with one signal for each collection. */
export const view = signalsOf(shownView);
/** The present, whatever the page shows. */
export const live = signalsOf(present);
/** The seat through whose eyes a GM looks. */
export const [eyes, viewAsSeat] = createSignal<string | null>(null);

/** Replaces the present with the whole view that the server has sent. */
export function adoptSnapshot({ view, seq }: Pick<Snapshot, "view" | "seq">): void {
  setPresent(adopted(view));
  setViewSeq(seq);
  setEdition(edition.value + 1);
}

export function applyDelta({ ops, seq }: Pick<Delta, "ops" | "seq">): void {
  setPresent(applied(present.value, ops));
  setViewSeq(seq);
}

export function endScreening(): void {
  setScreened(null);
  setAttending(false);
}

/** Takes the next frame of what a GM shows to the table. */
export function followScreening({ seq, seat, time, view, ops }: Screening): void {
  const before = screened.value;
  const next = view ? adopted(view, shownView.value) : before && applied(before.view, ops);
  setScreened(seq !== null && next ? { seq, seat, time, view: next } : null);
  if (!before || !screened.value) setAttending(screened.value !== null);
}
