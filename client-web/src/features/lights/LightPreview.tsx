/** The reach of the light that is selected or pointed at in the light tool. */

import { overlayCircle } from "../../map/CameraOverlay";
import { zoom } from "../../map/camera";
import { handleSize } from "../../map/HandleLayer";
import { cursor } from "../../state/ownGestures";
import { lightAt, selectedLight } from "./editing";

export function LightPreview() {
  const light = selectedLight.value ?? (cursor.value && lightAt(cursor.value));
  if (!light) return null;
  return (
    <g style={{ color: light.colour }}>
      {overlayCircle(light, light.bright * zoom.value, "reach")}
      {overlayCircle(light, light.dim * zoom.value, "reach far")}
      {selectedLight.value && overlayCircle(light, (handleSize.value * zoom.value) / 2 + 4, "halo")}
    </g>
  );
}
