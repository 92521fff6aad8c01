/** Registers the combat feature: encounters, their combatants, turns and scores. */

import { Swords } from "lucide";
import { registerKit } from "../../state/registry";
import { CombatPanel } from "./CombatPanel";
import { EncounterBanner } from "./EncounterBanner";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";

import "./style.css";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    combat: typeof words;
  }
}

registerKit({
  words,
  tab: { name: "combat", icon: Swords, label: "tab.combat", Panel: CombatPanel },
  Banner: EncounterBanner,
});
