/** The reach of the light that is selected or pointed at in the light tool. */

import { zoom } from "../../map/camera";
import { handleSize } from "../../map/HandleLayer";
import { PreviewCircle } from "../../map/toolPreview";
import { cursor } from "../../state/ownGestures";
import { lightAt, selectedLight } from "./editing";

export function LightPreview() {
  const light = selectedLight.value ?? (cursor.value && lightAt(cursor.value));
  if (!light) return null;
  return (
    <g style={{ color: light.colour }}>
      <PreviewCircle at={light} radius={light.bright * zoom.value} look="reach" />
      <PreviewCircle at={light} radius={light.dim * zoom.value} look="reach far" />
      {selectedLight.value && (
        <PreviewCircle at={light} radius={(handleSize.value * zoom.value) / 2 + 4} look="halo" />
      )}
    </g>
  );
}
