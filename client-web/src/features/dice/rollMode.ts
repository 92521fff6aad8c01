/**
 * The roll mode, which says who sees this seat's rolls. It is stored, or a reload would make the
 * next roll public.
 */
import type { MessageView } from "../../net/protocol";
import { persistedSignal } from "../../state/persistedSignal";

export type RollMode = Exclude<MessageView["mode"], "whisper">;

export const [rollMode, chooseRollMode] = persistedSignal<RollMode>("rollMode", "public");
