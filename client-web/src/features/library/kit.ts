/** The host's library: sheets, items and pictures kept across worlds. */

import { toScreen } from "../../map/camera";
import { registerKit } from "../../state/registry";
import { isOnPanel } from "../../ui/dropTargets";
import { dropEntryOnMap, LIBRARY_DRAG } from "./addToWorld";
import { savePictureToLibrary } from "./contents";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  drops: { [LIBRARY_DRAG]: dropEntryOnMap },
  async receiveFile(file, at) {
    const inLibrary = isOnPanel(".library", toScreen(at));
    if (inLibrary) await savePictureToLibrary(file);
    return inLibrary;
  },
});
