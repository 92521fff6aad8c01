/** Drawings and text on the map. */

import { PencilLine, Type } from "lucide";
import { t } from "../../i18n";
import { selectWithTool } from "../../map/objectSelection";
import { registerKit } from "../../state/registry";
import { isParticipant, isPlaying } from "../../state/session";
import { menuItems } from "../../ui/Menu";
import { DrawingFrames } from "./DrawingFrames";
import { DrawingLayer } from "./DrawingLayer";
import { writeAt } from "./DrawingTextDialog";
import { drawingTool } from "./drawingTool";
import { drawingAt, enterSelectMode } from "./editing";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  tools: [drawingTool],
  layers: () => ({ drawings: new DrawingLayer() }),
  Overlay: DrawingFrames,
  actions(at) {
    const drawing = drawingAt(at);
    return menuItems(
      drawing
        ? {
            icon: PencilLine,
            label: t("draw.edit"),
            run() {
              enterSelectMode();
              selectWithTool("draw", drawing.id);
            },
          }
        : isPlaying.value && { icon: Type, label: t("draw.writeHere"), run: () => writeAt(at) },
    );
  },
  shortcuts: () => (isParticipant.value ? [t("draw.keys"), t("draw.keys.even")] : []),
});
