/** Notes and handouts. */

import "./style.css";

export * from "./en";
export * from "./fr";
