/** Undo, redo and rewind. */

import { registerKit } from "../../state/registry";
import { noticeReversals } from "./reversals";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({ onDelta: (before) => noticeReversals(before.messages) });
