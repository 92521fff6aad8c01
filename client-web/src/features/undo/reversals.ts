/** Notices that something was undone or rewound, so that lists of the past are read again. */

import type { MessageView } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { live } from "../../state/view";

/** Counts the signs that something was undone or rewound, maybe beyond the view's window. */
const [reversalCount, setReversalCount] = createSignal(0);

export { reversalCount };

export const countReversal = () => setReversalCount(reversalCount.value + 1);

/**
 * Counts a reversal if a message was retracted or restored, or a card reports an undo or a rewind.
 */
export function noticeReversals(before: Record<string, MessageView>): void {
  if (before === live.messages.value) return;
  const showsReversal = ({ id, retracted, card }: MessageView) =>
    before[id]
      ? before[id].retracted !== retracted
      : typeof card?.title === "object" && card.title.key.startsWith("history.");
  if (Object.values(live.messages.value).some(showsReversal)) countReversal();
}
