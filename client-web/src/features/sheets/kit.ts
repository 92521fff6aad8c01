/** Character sheets, drawn from what the rule system declares. */

import { ScrollText } from "lucide";
import { registerKit } from "../../state/registry";
import { CharactersPanel } from "./CharactersPanel";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";
import { ACTOR_DRAG, placeActor } from "./placeOnMap";
import { Sheet } from "./Sheet";

import "./style.css";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    sheets: typeof words;
  }
}

registerKit({
  words,
  tab: { name: "characters", icon: ScrollText, label: "tab.characters", Panel: CharactersPanel },
  drops: { [ACTOR_DRAG]: placeActor },
  Window: Sheet,
});
