/** The journal, which lists and opens notes and roll tables. */

import { BookOpen } from "lucide";
import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr } from "./fr";
import { JournalPanel } from "./JournalPanel";
import { OpenPage } from "./OpenPage";
import { receiveFile } from "./receiveFile";

import "./style.css";

const words = { en, fr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    journal: typeof words;
  }
}

registerKit({
  words,
  tab: { name: "journal", icon: BookOpen, label: "tab.journal", Panel: JournalPanel },
  Notice: OpenPage,
  receiveFile,
});
