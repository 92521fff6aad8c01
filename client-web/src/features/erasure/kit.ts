/** Erasing a message, a picture, a sound or a name from the history for good. */

import "./style.css";

export * from "./en";
export * from "./fr";
