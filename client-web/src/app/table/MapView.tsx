/** The map's canvas and overlays. It starts the renderer and the input handlers. */

import { useEffect, useRef } from "preact/hooks";
import { aiming } from "../../features/ruleForms/actionInProgress";
import { t } from "../../i18n";
import { activeTool } from "../../map/availableTools";
import { listenToKeys, spaceHeld } from "../../map/keyboard";
import { listenToPointer } from "../../map/pointer";
import { startRenderer } from "../../map/render/renderer";
import { ToolPreview } from "../../map/ToolPreview";
import { shareGestures } from "../../state/ownGestures";
import { Slot } from "../../state/Slot";
import { tool } from "../../state/uiState";
import { toast } from "../../ui/toasts";
import { pointerActions } from "./pointerActions";

export function MapView() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!canvas.current) return;
    startRenderer(canvas.current).catch((error) => {
      console.error(error);
      toast(t("map.cannotDraw"), "error");
    });
    listenToPointer(canvas.current, pointerActions);
    listenToKeys();
    return shareGestures();
  }, []);
  return (
    <div
      class="board"
      data-tool={spaceHeld.value ? "pan" : aiming.value || activeTool.value ? "ping" : tool.value}
    >
      <canvas ref={canvas} tabIndex={0} aria-label={t("map.label")} />
      <Slot name="Markers" />
      <ToolPreview />
      <Slot name="Underlay" />
      <Slot name="Overlay" />
    </div>
  );
}
