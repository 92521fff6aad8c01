/** Dice: a roll's result, and who sees one's rolls. */

import "./style.css";

export * from "./en";
export * from "./fr";
