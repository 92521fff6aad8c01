/** The list of everything that was done, and its search. */

import { ListRestart } from "lucide";
import { registerKit } from "../../state/registry";
import { HistoryPanel } from "./HistoryPanel";
import { MessageMenu } from "./MessageMenu";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  tab: { name: "history", icon: ListRestart, label: "tab.history", Panel: HistoryPanel },
  MessageMenu,
});
