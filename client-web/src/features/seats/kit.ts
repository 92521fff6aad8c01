/** Registers the seats feature: the people at the table, their invitations and their links. */

import { Users } from "lucide";
import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";
import { InviteButton } from "./InviteDialog";
import { PeoplePanel } from "./PeoplePanel";

import "./style.css";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    seats: typeof words;
  }
}

registerKit({
  words,
  tab: { name: "table", icon: Users, label: "tab.table", Panel: PeoplePanel },
  Buttons: InviteButton,
});
