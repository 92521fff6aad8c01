/** Undo, redo and rewind. */

import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";
import { noticeReversals } from "./reversals";

import "./style.css";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    undo: typeof words;
  }
}

registerKit({
  words,
  onDelta: (before) => noticeReversals(before.messages),
});
