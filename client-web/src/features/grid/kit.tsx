/** The grid: its lines, its settings, and fitting it to a picture. */

import { CameraOverlay } from "../../map/CameraOverlay";
import { registerKit } from "../../state/registry";
import { tool } from "../../state/uiState";
import { en } from "./en";
import { FittingFrame } from "./FittingFrame";
import { FITTING_TOOL } from "./fitToPicture";
import { fr } from "./fr";
import { fittingTool } from "./GridFittingTool";
import { GridLayer } from "./GridLayer";

import "./style.css";

const words = { en, fr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    grid: typeof words;
  }
}

registerKit({
  words,
  /** Fitting the grid starts from the scene's settings, and is a tool only while it lasts. */
  get tools() {
    return tool.value === FITTING_TOOL ? [fittingTool] : [];
  },
  layers: () => ({ grid: new GridLayer() }),
  Underlay: () => (
    <CameraOverlay>
      <FittingFrame />
    </CameraOverlay>
  ),
});
