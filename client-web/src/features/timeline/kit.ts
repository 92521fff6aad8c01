/** The timeline: the controls of a replay, with its chapters, bookmarks and withheld stretches. */

import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";
import { ReplayNotices } from "./ReplayNotices";
import { ReplaySubtitle } from "./ReplaySubtitle";
import { TimelineBar } from "./TimelineBar";
import { LabelledTimelineButton, UndoAndReplayButtons } from "./UndoAndReplayButtons";

import "./notices.css";
import "./scrubber.css";
import "./style.css";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    timeline: typeof words;
  }
}

registerKit({
  words,
  Buttons: LabelledTimelineButton,
  Rail: UndoAndReplayButtons,
  Alert: ReplayNotices,
  Status: ReplaySubtitle,
  BottomBar: TimelineBar,
});
