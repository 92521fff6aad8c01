/** The game clock: the time in the story, which a GM moves on. */

import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr } from "./fr";
import { GameClock } from "./GameClock";

import "./style.css";

const words = { en, fr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    gameClock: typeof words;
  }
}

registerKit({ words, Banner: GameClock });
