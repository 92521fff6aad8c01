/** The journal, which lists and opens notes and roll tables. */

import { BookOpen } from "lucide";
import { registerKit } from "../../state/registry";
import { JournalPanel } from "./JournalPanel";
import { OpenPage } from "./OpenPage";
import { receiveFile } from "./receiveFile";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  tab: { name: "journal", icon: BookOpen, label: "tab.journal", Panel: JournalPanel },
  Notice: OpenPage,
  receiveFile,
});
