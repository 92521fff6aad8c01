/** The broadcast page: a spectator's view with no controls, for a stream. */

import "./style.css";

export * from "./en";
export * from "./fr";
