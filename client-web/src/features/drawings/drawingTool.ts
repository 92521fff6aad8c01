/** The map tool that draws, selects and erases drawings. */

import { PencilLine } from "lucide";
import { boxContains } from "../../geometry/boxes";
import {
  boxSelectObjects,
  handleObjectKey,
  movedBy,
  onlyItem,
  selectObjects,
  selectOnClick,
} from "../../map/objectSelection";
import type { MapTool } from "../../state/kit";
import { editText, writeAt } from "./DrawingTextDialog";
import { DrawingToolbar } from "./DrawingToolbar";
import {
  changeDrawings,
  draw,
  drawDrag,
  drawingAt,
  drawingMode,
  erase,
  eraseDrag,
  moveDrawingsDrag,
} from "./editing";
import { boundsOf } from "./geometry";
import { drawings, mayChange, selectedDrawings } from "./sceneDrawings";

export const drawingTool: MapTool = {
  name: "draw",
  icon: PencilLine,
  label: "tool.draw",
  shortcut: "d",
  Options: DrawingToolbar,
  drag(from, event) {
    if (drawingMode.value === "eraser") return eraseDrag(from);
    if (drawingMode.value !== "pick" && drawingMode.value !== "text")
      return drawDrag(drawingMode.value, from);
    const found =
      selectedDrawings.value.findLast((one) => boxContains(boundsOf(one), from)) ?? drawingAt(from);
    const movable = drawingMode.value === "pick" || found?.figure === "text";
    if (found && movable) return moveDrawingsDrag(found, from, event.shiftKey);
    const middles = drawings.value.filter(mayChange).map((one) => ({ ...one, ...boundsOf(one) }));
    return drawingMode.value === "pick" ? boxSelectObjects(from, event, middles) : undefined;
  },
  click(at, { shiftKey }) {
    const found = drawingAt(at);
    if (drawingMode.value === "pick") selectOnClick(found, shiftKey);
    else if (drawingMode.value === "freehand") void draw("freehand", [at]);
    else if (drawingMode.value === "eraser") void erase(found ? [found] : []);
    else if (drawingMode.value === "text") {
      selectObjects([]);
      if (found?.figure === "text") editText(found);
      else writeAt(at);
    }
  },
  doubleClick() {
    const chosen = onlyItem(selectedDrawings.value);
    if (chosen?.figure === "text") editText(chosen);
  },
  key(event) {
    const among = { all: drawings.value, chosen: selectedDrawings.value };
    return handleObjectKey(event, among, {
      move: (way) => changeDrawings(movedBy(among.chosen, way)),
      remove: () => erase(among.chosen),
    });
  },
};
