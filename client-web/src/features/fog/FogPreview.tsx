/** What follows the pointer in the fog tool, and the fog that the server has yet to confirm. */

import { zoom } from "../../map/camera";
import { altHeld } from "../../map/keyboard";
import { snapToGrid } from "../../map/snapping";
import { PreviewCircle, screenPoints } from "../../map/toolPreview";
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
  if (!radius) return <polygon class="patch" points={screenPoints(points)} />;
  const path = screenPoints([...points, ...points.slice(-1)]);
  return <polyline class="trail" points={path} stroke-width={2 * radius * zoom.value} />;
}

export function FogPreview() {
  const brush = fogMode.value === "brush";
  const at = cursor.value && snapToGrid(cursor.value, brush || altHeld.value);
  const strokes = unconfirmedStrokes.value;
  return (
    <g class={paintHides.value ? "hiding" : "revealing"}>
      {strokes.map((stroke, index) => (
        <StrokePreview key={index} {...stroke} />
      ))}
      {polygonCorners.value.length > 0 && (
        <StrokePreview points={[...polygonCorners.value, ...(at ? [at] : [])]} />
      )}
      {polygonCorners.value.map((corner, index) => (
        <PreviewCircle key={index} at={corner} radius={index ? 4 : 7} look="dot" />
      ))}
      {at && brush && (
        <PreviewCircle at={at} radius={(brushWidth.value * zoom.value) / 2} look="halo" />
      )}
      {at && !brush && <PreviewCircle at={at} radius={4} look="dot" />}
    </g>
  );
}
