/** The latest rule card that concerns this seat. */

import type { Card, MessageView } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { me } from "../../state/session";
import { live } from "../../state/view";

/** The last card that this seat's own command made, or that points at its token. */
const [ownCard, setOwnCard] = createSignal<Card | null>(null);

export { ownCard };

/** Of an undo or a rewind, whose sender gets a toast. */
const isNotice = ({ card }: MessageView) =>
  typeof card?.title === "object" && card.title.key.startsWith("history.");

/** A card of one's own making, or one that points at one's token. */
function concernsMe({ seat, card }: MessageView): boolean {
  const mine = me.value?.seat;
  const isMine = (id: string | null | undefined) => live.tokens.value[id ?? ""]?.owner === mine;
  return !!card && (seat === mine || card.marks.some(({ at, to }) => isMine((to ?? at).token)));
}

export function noteOwnCard(added: MessageView[]): void {
  const own = added.findLast(concernsMe);
  if (own && !isNotice(own)) setOwnCard(own.card);
}

export const dismissOwnCard = () => setOwnCard(null);
