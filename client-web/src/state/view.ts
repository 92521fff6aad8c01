/** The present and the past as the server sent them, and which of the two the page shows. */

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { EMPTY, type Frame, type View } from "./viewDeltas";

type Signals = { [Name in keyof View]: ReadonlySignal<View[Name]> };

function signalsOf(whole: ReadonlySignal<View>): Signals {
  const names = Object.keys(EMPTY) as (keyof View)[];
  const signals = names.map((name) => [name, computed(() => whole.value[name])]);
  return Object.fromEntries(signals);
}

export const present = signal(EMPTY);
/** The last entry that the live stream has told of. */
export const viewSeq = signal(0);
/** Counts snapshots. Nothing read of the past outlives one, since an erasure may have caused it. */
export const edition = signal(0);

/** Where this person's own replay stands. */
export const replayed = signal<Frame | null>(null);
/** What a GM is showing to the table. It is followed even by one who has left it. */
export const screened = signal<(Frame & { seat: string | null }) | null>(null);
export const attending = signal(false);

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
export const eyes = signal<string | null>(null);
/** That seat's view keeps pace with the present, with no timeline. */
export const shadowing = signal(false);
