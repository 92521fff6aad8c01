/** The list of everything that was done, and its search. */

import { ListRestart } from "lucide";
import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";
import { HistoryPanel } from "./HistoryPanel";
import { MessageMenu } from "./MessageMenu";

import "./style.css";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    history: typeof words;
  }
}

registerKit({
  words,
  tab: { name: "history", icon: ListRestart, label: "tab.history", Panel: HistoryPanel },
  MessageMenu,
});
