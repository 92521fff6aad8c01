import { useEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { Slot } from "../Slot";
import { tool } from "../state/desk";
import { shareHand } from "../state/hand";
import { aiming } from "../state/intent";
import { toast } from "../ui/toasts";
import { Gestures } from "./Gestures";
import { listenToKeys, spaceHeld } from "./keys";
import { Marks } from "./Marks";
import { startPainting } from "./painter";
import { listenToPointer } from "./pointer";
import { inHand } from "./tools";

export function Board() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!canvas.current) return;
    startPainting(canvas.current).catch((error) => {
      console.error(error);
      toast(t("map.cannotDraw"), "error");
    });
    listenToPointer(canvas.current);
    listenToKeys();
    return shareHand();
  }, []);
  return (
    <div
      class="board"
      data-tool={spaceHeld.value ? "pan" : aiming.value || inHand.value ? "ping" : tool.value}
    >
      <canvas ref={canvas} tabIndex={0} aria-label={t("map.label")} />
      <Marks />
      <Gestures />
      <Slot name="Overlay" />
    </div>
  );
}
