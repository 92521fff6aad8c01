/** Character sheets, drawn from what the rule system declares. */

import { ScrollText } from "lucide";
import { registerKit } from "../../state/registry";
import { CharactersPanel } from "./CharactersPanel";
import { ACTOR_DRAG, placeActor } from "./placeOnMap";
import { Sheet } from "./Sheet";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  tab: { name: "characters", icon: ScrollText, label: "tab.characters", Panel: CharactersPanel },
  drops: { [ACTOR_DRAG]: placeActor },
  Window: Sheet,
});
