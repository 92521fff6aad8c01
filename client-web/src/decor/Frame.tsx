/** The box round the selected drawing or prop. The canvas under it takes the pointer. */
import { Lock } from "lucide";
import { toScreen, zoom } from "../map/camera";
import { Icon } from "../ui/Icon";
import { chosenDrawing, chosenProp } from "./chosen";
import { boundsOf } from "./figures";
import { CORNERS, STALK } from "./handles";

export function Frame() {
  const prop = chosenProp.value;
  const box = prop ?? (chosenDrawing.value && boundsOf(chosenDrawing.value));
  if (!box) return null;
  const { x, y } = toScreen(box);
  const margin = prop ? 0 : 10;
  const style = {
    left: `${x}px`,
    top: `${y}px`,
    width: `${box.width * zoom.value + margin}px`,
    height: `${box.height * zoom.value + margin}px`,
    rotate: `${box.angle}deg`,
    "--stalk": `${STALK}px`,
  };
  return (
    <div class="decor-frame" style={style} aria-hidden="true">
      {prop?.locked && <Icon icon={Lock} />}
      {prop && !prop.locked && (
        <>
          <b />
          {CORNERS.map((at) => (
            <i key={at} style={{ left: `${50 + 50 * at.x}%`, top: `${50 + 50 * at.y}%` }} />
          ))}
        </>
      )}
    </div>
  );
}
