/** What follows the pointer in the fog tool, and the fog that the server has yet to confirm. */

import { overlayCircle, overlayPoints } from "../../map/CameraOverlay";
import { zoom } from "../../map/camera";
import { altHeld } from "../../map/keyboard";
import { snapToGrid } from "../../map/snapping";
import { cursor } from "../../state/ownGestures";
import {
  brushWidth,
  type FogStroke,
  fogMode,
  paintHides,
  polygonCorners,
  unconfirmedStrokes,
} from "./painting";

function StrokePreview({ points, radius }: FogStroke) {
  if (!radius) return <polygon class="patch" points={overlayPoints(points)} />;
  const path = overlayPoints([...points, ...points.slice(-1)]);
  return <polyline class="trail" points={path} stroke-width={2 * radius * zoom.value} />;
}

export function FogPreview() {
  const brush = fogMode.value === "brush";
  const at = cursor.value && snapToGrid(cursor.value, brush || altHeld.value);
  const corners = polygonCorners.value;
  return (
    <g class={paintHides.value ? "hiding" : "revealing"}>
      {unconfirmedStrokes.value.map((stroke, index) => (
        <StrokePreview key={index} {...stroke} />
      ))}
      {corners.length > 0 && <StrokePreview points={[...corners, ...(at ? [at] : [])]} />}
      {corners.map((corner, index) => overlayCircle(corner, index ? 4 : 7, "dot"))}
      {at && brush && overlayCircle(at, (brushWidth.value * zoom.value) / 2, "halo")}
      {at && !brush && overlayCircle(at, 4, "dot")}
    </g>
  );
}
