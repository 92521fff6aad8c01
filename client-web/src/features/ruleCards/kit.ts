/** Rule cards: what a rule system reports of an action, with its figures and charts. */

import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr } from "./fr";
import { OwnCardPopup } from "./OwnCardPopup";
import { noteOwnCard } from "./ownCard";

import "./style.css";

const words = { en, fr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    ruleCards: typeof words;
  }
}

registerKit({ words, onNewMessages: noteOwnCard, Popup: OwnCardPopup });
