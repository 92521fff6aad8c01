/** How long a replay stays on a frame, at normal speed. */

import type { MessageView } from "../../net/protocol";
import type { PastFrame } from "../../state/viewDeltas";

const GLIDE_MS = 450;
const LONGEST_IDLE_MS = 1200;
const LONGEST_READING_MS = 5000;

export const saidAt = ({ seq, view }: PastFrame): MessageView[] =>
  Object.values(view.messages).filter((message) => message.seq === seq);

const reading = ({ card, roll, text }: MessageView) =>
  900 + (card ? 350 * card.lines.length : roll ? 600 : 35 * text.length);

export function dwell(frame: PastFrame, next: PastFrame): number {
  const toRead = saidAt(frame).reduce((sum, message) => sum + reading(message), 0);
  const waited = Math.min(next.time - frame.time, LONGEST_IDLE_MS);
  return Math.max(GLIDE_MS, waited, Math.min(toRead, LONGEST_READING_MS));
}
