/** Drawings and text on the map. */

import { PencilLine, Type } from "lucide";
import { t } from "../../i18n";
import { choose } from "../../map/objectSelection";
import { registerKit } from "../../state/registry";
import { isPlaying, takesPart } from "../../state/session";
import { offered } from "../../ui/Menu";
import { DrawingFrames } from "./DrawingFrames";
import { DrawingLayer } from "./DrawingLayer";
import { writeAt } from "./DrawingTextDialog";
import { drawingTool } from "./drawingTool";
import { drawingAt, startPicking } from "./editing";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";

import "./style.css";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    drawings: typeof words;
  }
}

registerKit({
  words,
  tools: [drawingTool],
  layers: () => ({ drawings: new DrawingLayer() }),
  Overlay: DrawingFrames,
  actions(at) {
    const drawing = drawingAt(at);
    return offered(
      drawing
        ? {
            icon: PencilLine,
            label: t("draw.edit"),
            run() {
              startPicking();
              choose("draw", drawing.id);
            },
          }
        : isPlaying.value && { icon: Type, label: t("draw.writeHere"), run: () => writeAt(at) },
    );
  },
  shortcuts: () => (takesPart.value ? [t("draw.keys"), t("draw.keys.even")] : []),
});
