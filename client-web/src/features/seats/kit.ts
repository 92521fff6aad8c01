/** Registers the seats feature: the people at the table, their invitations and their links. */

import { Users } from "lucide";
import { registerKit } from "../../state/registry";
import { InviteButton } from "./InviteDialog";
import { PeoplePanel } from "./PeoplePanel";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  tab: { name: "table", icon: Users, label: "tab.table", Panel: PeoplePanel },
  Buttons: InviteButton,
});
