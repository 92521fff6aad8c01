/** Notices that something was undone or rewound, so that lists of the past are read again. */

import type { MessageView } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { live } from "../../state/view";

/** Counts the signs that something was undone or rewound, maybe beyond the view's window. */
const [reversals, setReversals] = createSignal(0);

export { reversals };

export const countReversal = () => setReversals(reversals.value + 1);

export function noticeReversals(before: Record<string, MessageView>): void {
  if (before === live.messages.value) return;
  const tells = ({ id, retracted, card }: MessageView) =>
    before[id]
      ? before[id].retracted !== retracted
      : typeof card?.title === "object" && card.title.key.startsWith("history.");
  if (Object.values(live.messages.value).some(tells)) countReversal();
}
