/** The boxes round the selected drawings or props. The canvas under them takes the pointer. */
import { Lock } from "lucide";
import { toScreen, zoom } from "../map/camera";
import type { PropView } from "../net/protocol";
import { Icon } from "../ui/Icon";
import { chosenDrawings, chosenProps, type Layout } from "./chosen";
import { boundsOf } from "./figures";
import { CORNERS, STALK } from "./handles";

export const Frames = () => [
  ...chosenDrawings.value.map((one) => <Frame key={one.id} box={boundsOf(one)} />),
  ...chosenProps.value.map((one) => <Frame key={one.id} box={one} prop={one} />),
];

function Frame({ box, prop }: { box: Layout; prop?: PropView }) {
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
      {prop && !prop.locked && chosenProps.value.length === 1 && (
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
