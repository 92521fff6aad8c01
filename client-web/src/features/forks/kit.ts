/** Forks: a new world made of this one as it was at some point. */

import "./style.css";

export * from "./en";
export * from "./fr";
