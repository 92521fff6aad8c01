/** The rule system's settings and reference tables. */

import "./style.css";

export * from "./en";
export * from "./fr";
