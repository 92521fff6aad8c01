/** The grid: its lines, its settings, and fitting it to a picture. */

import { CameraOverlay } from "../../map/CameraOverlay";
import { registerKit } from "../../state/registry";
import { tool } from "../../state/uiState";
import { FittingFrame } from "./FittingFrame";
import { FITTING_TOOL } from "./fitToPicture";
import { fittingTool } from "./GridFittingTool";
import { GridLayer } from "./GridLayer";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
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
