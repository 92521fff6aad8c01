/** The map tool that draws, selects and erases drawings. */

import { PencilLine } from "lucide";
import { boxContains } from "../../geometry/boxes";
import { movedBy } from "../../geometry/points";
import {
  boxSelectObjects,
  handleObjectKey,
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
      selectedDrawings.value.findLast((drawing) => boxContains(boundsOf(drawing), from)) ??
      drawingAt(from);
    const movable = drawingMode.value === "pick" || found?.figure === "text";
    if (found && movable) return moveDrawingsDrag(found, from, event.shiftKey);
    const centres = drawings.value
      .filter(mayChange)
      .map((drawing) => ({ ...drawing, ...boundsOf(drawing) }));
    return drawingMode.value === "pick" ? boxSelectObjects(from, event, centres) : undefined;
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
    const selected = onlyItem(selectedDrawings.value);
    if (selected?.figure === "text") editText(selected);
  },
  key(event) {
    const among = { all: drawings.value, selected: selectedDrawings.value };
    return handleObjectKey(event, among, {
      move: (offset) => changeDrawings(movedBy(among.selected, offset)),
      remove: () => erase(among.selected),
    });
  },
};
