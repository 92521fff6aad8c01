/** The boxes round the selected props, with the handles that resize and turn one. */

import { Lock } from "lucide";
import { SelectionFrame } from "../../map/SelectionFrame";
import { Icon } from "../../ui/Icon";
import { CORNERS, ROTATE_HANDLE_OFFSET } from "./editing";
import { selectedProps } from "./sceneProps";

export const PropFrames = () =>
  selectedProps.value.map((prop) => (
    <SelectionFrame key={prop.id} box={prop} style={{ "--stalk": `${ROTATE_HANDLE_OFFSET}px` }}>
      {prop.locked && <Icon icon={Lock} />}
      {!prop.locked && selectedProps.value.length === 1 && (
        <>
          <b />
          {CORNERS.map((at) => (
            <i key={at} style={{ left: `${50 + 50 * at.x}%`, top: `${50 + 50 * at.y}%` }} />
          ))}
        </>
      )}
    </SelectionFrame>
  ));
