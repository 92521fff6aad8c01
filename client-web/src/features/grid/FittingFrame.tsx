/** The frame that is drawn round a picture's cells to fit the grid to them. */

import { rectangle } from "../../geometry/points";
import { overlayCircle, overlayPoints } from "../../map/CameraOverlay";
import { tool } from "../../state/uiState";
import { FITTING_TOOL, fittingFrame } from "./fitToPicture";

export function FittingFrame() {
  if (tool.value !== FITTING_TOOL || !fittingFrame.value) return null;
  const corners = rectangle(...fittingFrame.value);
  return (
    <svg class="frame" aria-hidden="true">
      <polygon points={overlayPoints(corners)} />
      {corners.map((corner) => overlayCircle(corner, 7))}
    </svg>
  );
}
