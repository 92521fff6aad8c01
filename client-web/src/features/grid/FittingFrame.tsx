/** The frame that is drawn round a picture's cells to fit the grid to them. */

import { dot, pixels } from "../../map/CameraOverlay";
import { tool } from "../../state/uiState";
import { cornersOfFrame, FITTING, frame } from "./fitToPicture";

export function FittingFrame() {
  if (tool.value !== FITTING || !frame.value) return null;
  const corners = cornersOfFrame(frame.value);
  return (
    <svg class="frame" aria-hidden="true">
      <polygon points={pixels(corners)} />
      {corners.map((corner) => dot(corner, 7))}
    </svg>
  );
}
