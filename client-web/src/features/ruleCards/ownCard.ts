/** Keeps the latest rule card that concerns this seat. */

import type { Card, MessageView } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { me } from "../../state/session";
import { live } from "../../state/view";
import { reportsReversal } from "../undo/reversals";

/** The last card that this seat's own command made, or that points at its token. */
const [ownCard, setOwnCard] = createSignal<Card | null>(null);

export { ownCard };

/** Tells whether this seat made a card, or owns a token that it points at. */
function concernsMe({ seat, card }: MessageView): boolean {
  const mine = me.value?.seat;
  const isMine = (id: string | null | undefined) => live.tokens.value[id ?? ""]?.owner === mine;
  return !!card && (seat === mine || card.marks.some(({ at, to }) => isMine((to ?? at).token)));
}

/** Keeps the last of these new messages' cards that concerns this seat. */
export function noteOwnCard(added: MessageView[]): void {
  const own = added.findLast(concernsMe);
  // The sender of an undo or a rewind gets a toast instead.
  if (own && !reportsReversal(own)) setOwnCard(own.card);
}

export const dismissOwnCard = () => setOwnCard(null);
