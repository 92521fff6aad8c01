/** The server's list of the masked tiles that go with the view on screen. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { request } from "../../net/http";
import type { ArtAddress, ArtIndex } from "../../net/protocol";
import { connection } from "../../net/server";
import { createSignal } from "../../signals/createSignal";
import { edition, eyes, past, view, viewSeq } from "../../state/view";
import { pause } from "./bitmaps";

const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 3000;

interface Wanted {
  /** A replayed seq, or `live-` and the last one that the socket told of. */
  moment: string;
  /** The seat that a GM looks through. */
  seat: string | null;
  edition: number;
}

/** The latest list, and the address that its tiles are under. */
const [maskedTileIndex, setMaskedTileIndex] = createSignal<(ArtIndex & { url: string }) | null>(
  null,
);

export { maskedTileIndex };

const isMasked = ({ masked }: { masked: boolean }) => masked;
const hasMaskedArt = computed(
  () =>
    Object.values(view.scenes.value).some(isMasked) ||
    Object.values(view.props.value).some(isMasked),
);

const wanted = computed<Wanted | null>(() => {
  if (!hasMaskedArt.value) return null;
  // Only these can change a mask, so a chat line or a wound asks for nothing.
  void [view.scenes.value, view.sight.value, view.explored.value, view.props.value];
  const moment = String(past.peek()?.seq ?? `live-${viewSeq.peek()}`);
  return { moment, seat: eyes.value, edition: edition.value };
});
const answered = signal<Wanted | null>(null);
const unanswered = computed(() => (wanted.value === answered.value ? null : wanted.value));
export const awaitsIndex = computed(() => unanswered.value !== null);

let known: (Omit<Wanted, "moment"> & ArtAddress) | null = null;
let fetching = false;

/** It is asked again after each snapshot, which follows any change to what a link watches. */
async function addressFor({ seat, edition }: Wanted): Promise<string> {
  if (known?.seat !== seat || known.edition !== edition) {
    const path = seat ? `art?as=${encodeURIComponent(seat)}` : "art";
    known = { seat, edition, ...(await request<ArtAddress>(connection.token, "GET", path)) };
  }
  return known.address;
}

async function fetchIndex(asked: Wanted) {
  const url = `${await addressFor(asked)}/${asked.moment}`;
  const response = await fetch(url);
  return response.ok ? { url, ...((await response.json()) as ArtIndex) } : null;
}

/** One question at a time, and always about the latest view. */
async function pursue(): Promise<void> {
  fetching = true;
  let delay = FIRST_RETRY_MS;
  for (let asked = unanswered.peek(); asked; asked = unanswered.peek()) {
    const index = await fetchIndex(asked).catch(() => null);
    if (index) {
      delay = FIRST_RETRY_MS;
      batch(() => {
        setMaskedTileIndex(index);
        answered.value = asked;
      });
    } else {
      await pause(delay);
      delay = Math.min(2 * delay, LAST_RETRY_MS);
    }
  }
  fetching = false;
}

/** Keep `artIndex` in step with the view, until the result is called. */
export function followArt(): () => void {
  return effect(() => {
    if (unanswered.value && !fetching) untracked(() => void pursue());
  });
}
