/** Notices that something was undone or rewound, so that lists of the past are read again. */

import type { MessageView } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { live } from "../../state/view";

/** Counts the signs that something was undone or rewound, maybe beyond the view's window. */
const [reversalCount, setReversalCount] = createSignal(0);

export { reversalCount };

export const countReversal = () => setReversalCount(reversalCount.value + 1);

/** Tells whether a message is the card that reports an undo or a rewind. */
export const reportsReversal = ({ card }: MessageView) =>
  typeof card?.title === "object" && card.title.key.startsWith("history.");

/** Counts a reversal if a message was retracted or restored, or a new one reports one. */
export function noticeReversals(before: Record<string, MessageView>): void {
  if (before === live.messages.value) return;
  const showsReversal = (message: MessageView) => {
    const was = before[message.id];
    return was ? was.retracted !== message.retracted : reportsReversal(message);
  };
  if (Object.values(live.messages.value).some(showsReversal)) countReversal();
}
