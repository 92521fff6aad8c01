/** Registers the map files feature, which imports scenes and exports them as Universal VTT. */

import "./style.css";

export * from "./en";
export * from "./fr";
