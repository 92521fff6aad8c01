/** Rule fields: controls for the fields that a rule system declares. */

import "./style.css";

export * from "./en";
export * from "./fr";
