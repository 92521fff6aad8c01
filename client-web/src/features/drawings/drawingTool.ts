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
    const mode = drawingMode.value;
    if (mode === "eraser") return eraseDrag(from);
    if (mode !== "pick" && mode !== "text") return drawDrag(mode, from);
    const found =
      selectedDrawings.value.findLast((drawing) => boxContains(boundsOf(drawing), from)) ??
      drawingAt(from);
    const movable = mode === "pick" || found?.figure === "text";
    if (found && movable) return moveDrawingsDrag(found, from, event.shiftKey);
    const centres = drawings.value
      .filter(mayChange)
      .map((drawing) => ({ ...drawing, ...boundsOf(drawing) }));
    return mode === "pick" ? boxSelectObjects(from, event, centres) : undefined;
  },
  click(at, { shiftKey }) {
    const mode = drawingMode.value;
    const found = drawingAt(at);
    if (mode === "pick") selectOnClick(found, shiftKey);
    else if (mode === "freehand") void draw("freehand", [at]);
    else if (mode === "eraser") void erase(found ? [found] : []);
    else if (mode === "text") {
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
