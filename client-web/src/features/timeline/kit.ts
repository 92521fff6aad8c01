/** The timeline: the controls of a replay, with its chapters, bookmarks and withheld stretches. */

import { registerKit } from "../../state/registry";
import { ReplayNotices } from "./ReplayNotices";
import { ReplaySubtitle } from "./ReplaySubtitle";
import { TimelineBar } from "./TimelineBar";
import { LabelledTimelineButton, UndoAndReplayButtons } from "./UndoAndReplayButtons";

import "./notices.css";
import "./scrubber.css";
import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  Buttons: LabelledTimelineButton,
  Rail: UndoAndReplayButtons,
  Alert: ReplayNotices,
  Status: ReplaySubtitle,
  BottomBar: TimelineBar,
});
