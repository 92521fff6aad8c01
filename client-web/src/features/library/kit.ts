/** The host's library: sheets, items and pictures kept across worlds. */

import { toScreen } from "../../map/camera";
import { registerKit } from "../../state/registry";
import { dropEntryOnMap, LIBRARY_DRAG } from "./addToWorld";
import { savePictureToLibrary } from "./contents";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";

import "./style.css";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    library: typeof words;
  }
}

registerKit({
  words,
  drops: { [LIBRARY_DRAG]: dropEntryOnMap },
  async receiveFile(file, at) {
    const { y, x } = toScreen(at);
    const panel = document.querySelector(".library")?.getBoundingClientRect();
    // Each further file of one drop is said to be a cell more to the right.
    const inLibrary = panel !== undefined && x >= panel.left && y >= panel.top;
    if (inLibrary) await savePictureToLibrary(file);
    return inLibrary;
  },
});
