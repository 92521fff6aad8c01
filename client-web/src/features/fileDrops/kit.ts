/** Registers the feature that receives files dropped on the table. */

import { registerKit } from "../../state/registry";
import { DropZone } from "./DropZone";

export * from "./en";
export * from "./fr";

registerKit({ Popup: DropZone });
