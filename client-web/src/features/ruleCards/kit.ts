/** Rule cards: what a rule system reports of an action, with its figures and charts. */

import { registerKit } from "../../state/registry";
import { OwnCardPopup } from "./OwnCardPopup";
import { noteOwnCard } from "./ownCard";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({ onNewMessages: noteOwnCard, Popup: OwnCardPopup });
