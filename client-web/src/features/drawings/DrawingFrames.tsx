/** The boxes round the selected drawings. */

import { SelectionFrame } from "../../map/SelectionFrame";
import { boundsOf } from "./geometry";
import { selectedDrawings } from "./sceneDrawings";

export const DrawingFrames = () =>
  selectedDrawings.value.map((drawing) => (
    <SelectionFrame key={drawing.id} box={boundsOf(drawing)} margin={10} />
  ));
