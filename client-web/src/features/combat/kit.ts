/** Registers the combat feature: encounters, their combatants, turns and scores. */

import { Swords } from "lucide";
import { registerKit } from "../../state/registry";
import { CombatPanel } from "./CombatPanel";
import { EncounterBanner } from "./EncounterBanner";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  tab: { name: "combat", icon: Swords, label: "tab.combat", Panel: CombatPanel },
  Banner: EncounterBanner,
});
