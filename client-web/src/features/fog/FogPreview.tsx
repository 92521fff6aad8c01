/** What follows the pointer in the fog tool, and the fog that the server has yet to confirm. */

import { zoom } from "../../map/camera";
import { altHeld } from "../../map/keyboard";
import { onGrid } from "../../map/snapping";
import { listed, Ring } from "../../map/toolPreview";
import { cursor } from "../../state/ownGestures";
import { brushWidth, corners, type Daub, hiding, implement, unconfirmedDaubs } from "./painting";

function Paint({ points, radius }: Daub) {
  if (!radius) return <polygon class="patch" points={listed(points)} />;
  const path = listed([...points, ...points.slice(-1)]);
  return <polyline class="trail" points={path} stroke-width={2 * radius * zoom.value} />;
}

export function FogPreview() {
  const brush = implement.value === "brush";
  const at = cursor.value && onGrid(cursor.value, brush || altHeld.value);
  const daubs = unconfirmedDaubs.value;
  return (
    <g class={hiding.value ? "hiding" : "revealing"}>
      {daubs.map((daub, place) => (
        <Paint key={place} {...daub} />
      ))}
      {corners.value.length > 0 && <Paint points={[...corners.value, ...(at ? [at] : [])]} />}
      {corners.value.map((corner, place) => (
        <Ring key={place} at={corner} radius={place ? 4 : 7} look="dot" />
      ))}
      {at && brush && <Ring at={at} radius={(brushWidth.value * zoom.value) / 2} look="halo" />}
      {at && !brush && <Ring at={at} radius={4} look="dot" />}
    </g>
  );
}
