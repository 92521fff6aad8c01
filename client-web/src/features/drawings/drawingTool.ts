/** The map tool that draws, selects and erases drawings. */

import { PencilLine } from "lucide";
import { encloses } from "../../geometry/boxes";
import {
  chooseObjects,
  gathering,
  handleKey,
  pick,
  shifted,
  sole,
} from "../../map/objectSelection";
import type { MapTool } from "../../state/kit";
import { rewrite, writeAt } from "./DrawingTextDialog";
import { DrawingToolbar } from "./DrawingToolbar";
import {
  carrying,
  changeDrawings,
  draw,
  drawingAt,
  erase,
  mode,
  rubbing,
  tracing,
} from "./editing";
import { boundsOf } from "./geometry";
import { chosenDrawings, drawings, mayChange } from "./sceneDrawings";

export const drawingTool: MapTool = {
  name: "draw",
  icon: PencilLine,
  label: "tool.draw",
  shortcut: "d",
  Options: DrawingToolbar,
  stroke(from, event) {
    if (mode.value === "eraser") return rubbing(from);
    if (mode.value !== "pick" && mode.value !== "text") return tracing(mode.value, from);
    const found =
      chosenDrawings.value.findLast((one) => encloses(boundsOf(one), from)) ?? drawingAt(from);
    const movable = mode.value === "pick" || found?.figure === "text";
    if (found && movable) return carrying(found, from, event.shiftKey);
    const middles = drawings.value.filter(mayChange).map((one) => ({ ...one, ...boundsOf(one) }));
    return mode.value === "pick" ? gathering(from, event, middles) : undefined;
  },
  click(at, { shiftKey }) {
    const found = drawingAt(at);
    if (mode.value === "pick") pick(found, shiftKey);
    else if (mode.value === "freehand") void draw("freehand", [at]);
    else if (mode.value === "eraser") void erase(found ? [found] : []);
    else if (mode.value === "text") {
      chooseObjects([]);
      if (found?.figure === "text") rewrite(found);
      else writeAt(at);
    }
  },
  doubleClick() {
    const chosen = sole(chosenDrawings.value);
    if (chosen?.figure === "text") rewrite(chosen);
  },
  key(event) {
    const among = { all: drawings.value, chosen: chosenDrawings.value };
    return handleKey(event, among, {
      move: (way) => changeDrawings(shifted(among.chosen, way)),
      remove: () => erase(among.chosen),
    });
  },
};
