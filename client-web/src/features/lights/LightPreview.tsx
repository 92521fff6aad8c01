/** The reach of the light that is selected or pointed at in the light tool. */

import { zoom } from "../../map/camera";
import { handleSize } from "../../map/HandleLayer";
import { Ring } from "../../map/toolPreview";
import { cursor } from "../../state/ownGestures";
import { chosenLight, lightAt } from "./editing";

export function LightPreview() {
  const light = chosenLight.value ?? (cursor.value && lightAt(cursor.value));
  if (!light) return null;
  return (
    <g style={{ color: light.colour }}>
      <Ring at={light} radius={light.bright * zoom.value} look="reach" />
      <Ring at={light} radius={light.dim * zoom.value} look="reach far" />
      {chosenLight.value && (
        <Ring at={light} radius={(handleSize.value * zoom.value) / 2 + 4} look="halo" />
      )}
    </g>
  );
}
