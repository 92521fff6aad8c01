import { Armchair, PencilLine, Type } from "lucide";
import { t } from "../i18n";
import type { Kit, MapTool } from "../kits";
import { isGm, isMastering, isPlaying, takesPart } from "../state/session";
import { offered } from "../ui/Menu";
import { choose, chosenDrawing, chosenId, chosenProp, handleKey } from "./chosen";
import { Frame } from "./Frame";
import { boundsOf, encloses } from "./figures";
import { PropLayer } from "./furniture";
import { changeProp, duplicateProp, handling, propAt, removeProp } from "./handles";
import { DrawingLayer } from "./inks";
import { PenBar } from "./PenBar";
import { PropBar } from "./PropBar";
import { carrying, changeDrawing, draw, drawingAt, erase, mode, rubbing, tracing } from "./pen";
import { rewrite, writeAt } from "./TextDialog";

const pen: MapTool = {
  name: "draw",
  icon: PencilLine,
  label: "tool.draw",
  shortcut: "d",
  Options: PenBar,
  stroke(from) {
    if (mode.value === "eraser") return rubbing(from);
    if (mode.value !== "pick" && mode.value !== "text") return tracing(mode.value, from);
    const chosen = chosenDrawing.value;
    const found = chosen && encloses(boundsOf(chosen), from) ? chosen : drawingAt(from);
    const movable = mode.value === "pick" || found?.figure === "text";
    return found && movable ? carrying(found, from) : undefined;
  },
  click(at) {
    const found = drawingAt(at);
    if (mode.value === "pick") chosenId.value = found?.id ?? null;
    else if (mode.value === "freehand") void draw("freehand", [at]);
    else if (mode.value === "eraser") void erase(found ? [found] : []);
    else if (mode.value === "text") {
      chosenId.value = null;
      if (found?.figure === "text") rewrite(found);
      else writeAt(at);
    }
  },
  doubleClick() {
    const chosen = chosenDrawing.value;
    if (chosen?.figure === "text") rewrite(chosen);
  },
  key(event) {
    const chosen = chosenDrawing.value;
    if (!chosen) return false;
    return handleKey(event, chosen, {
      move: (place) => changeDrawing(chosen.id, place),
      remove: () => erase([chosen]),
    });
  },
};

const furnishing: MapTool = {
  name: "props",
  icon: Armchair,
  label: "tool.props",
  shortcut: "o",
  forGm: true,
  Options: PropBar,
  stroke: handling,
  click: (at) => (chosenId.value = propAt(at)?.id ?? null),
  key(event) {
    const prop = chosenProp.value;
    if (!prop) return false;
    const duplicating = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "d";
    if (duplicating) void duplicateProp(prop);
    return (
      duplicating ||
      handleKey(event, prop, {
        move: (place) => changeProp(prop.id, place),
        remove: () => removeProp(prop),
      })
    );
  },
};

export const decorKit: Kit = {
  tools: [pen, furnishing],
  layers: () => ({ props: new PropLayer(), drawings: new DrawingLayer() }),
  Overlay: Frame,
  actions(at) {
    const [drawing, prop] = [drawingAt(at), isMastering.value && propAt(at)];
    return offered(
      drawing
        ? {
            icon: PencilLine,
            label: t("draw.edit"),
            run() {
              mode.value = "pick";
              choose("draw", drawing.id);
            },
          }
        : isPlaying.value && { icon: Type, label: t("draw.writeHere"), run: () => writeAt(at) },
      prop && { icon: Armchair, label: t("prop.edit"), run: () => choose("props", prop.id) },
    );
  },
  shortcuts() {
    const drawing = takesPart.value ? (["draw.keys", "draw.keys.even"] as const) : [];
    const props = [
      "prop.keys",
      "prop.keys.free",
      "prop.keys.stretch",
      "prop.keys.duplicate",
    ] as const;
    return [...drawing, ...(isGm.value ? props : [])].map((key) => t(key));
  },
};
