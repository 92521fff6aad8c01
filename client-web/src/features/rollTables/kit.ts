/** Roll tables: editing, importing and rolling on them. */

import "./style.css";

export * from "./en";
export * from "./fr";
