import { Armchair, PencilLine, Type } from "lucide";
import { t } from "../i18n";
import type { Kit, MapTool } from "../kits";
import { isGm, isMastering, isPlaying, takesPart } from "../state/session";
import { offered } from "../ui/Menu";
import {
  choose,
  chosenDrawings,
  chosenIds,
  chosenProps,
  drawings,
  gathering,
  handleKey,
  mayChange,
  pick,
  props,
  shifted,
  sole,
} from "./chosen";
import { Frames } from "./Frame";
import { boundsOf, encloses } from "./figures";
import { PropLayer } from "./furniture";
import { changeProps, duplicateProps, handling, loose, propAt, removeProps } from "./handles";
import { DrawingLayer } from "./inks";
import { PenBar } from "./PenBar";
import { PropBar } from "./PropBar";
import { carrying, changeDrawings, draw, drawingAt, erase, mode, rubbing, tracing } from "./pen";
import { rewrite, writeAt } from "./TextDialog";

const pen: MapTool = {
  name: "draw",
  icon: PencilLine,
  label: "tool.draw",
  shortcut: "d",
  Options: PenBar,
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
      chosenIds.value = [];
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

const furnishing: MapTool = {
  name: "props",
  icon: Armchair,
  label: "tool.props",
  shortcut: "o",
  forGm: true,
  Options: PropBar,
  stroke: handling,
  click: (at, { shiftKey }) => pick(propAt(at), shiftKey),
  key(event) {
    const among = { all: props.value, chosen: chosenProps.value };
    const duplicating = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "d";
    if (duplicating) void duplicateProps(among.chosen);
    return (
      duplicating ||
      handleKey(event, among, {
        move: (way) => changeProps(shifted(loose(among.chosen), way)),
        remove: () => removeProps(among.chosen),
      })
    );
  },
};

export const decorKit: Kit = {
  tools: [pen, furnishing],
  layers: () => ({ props: new PropLayer(), drawings: new DrawingLayer() }),
  Overlay: Frames,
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
    const furniture = [
      "prop.keys",
      "prop.keys.free",
      "prop.keys.stretch",
      "prop.keys.duplicate",
    ] as const;
    return [...drawing, ...(isGm.value ? furniture : [])].map((key) => t(key));
  },
};
