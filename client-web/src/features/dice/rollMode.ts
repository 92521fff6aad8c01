/** Who sees this seat's rolls. It is remembered, or a reload would make the next one public. */
import type { MessageView } from "../../net/protocol";
import { persistedSignal } from "../../state/persistedSignal";

export type RollMode = Exclude<MessageView["mode"], "whisper">;

export const [rollMode, chooseRollMode] = persistedSignal<RollMode>("rollMode", "public");
