import { useSignal } from "@preact/signals";
import { FileUp } from "lucide";
import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import { type Kit, kits } from "../kits";
import { toCells } from "../map/camera";
import { placeActor } from "../sheets/ActorDialogs";
import { ACTOR_DRAG } from "../sheets/Characters";
import { isGm, isPlaying } from "../state/session";
import { Icon } from "../ui/Icon";
import { attempt } from "../ui/toasts";
import { receive } from "./drops";

/** What is dragged over the map from a panel: its type, and how to put it down. */
function carried({ dataTransfer, target }: DragEvent) {
  const all: Kit["drops"][] = [{ [ACTOR_DRAG]: placeActor }, ...kits().map((kit) => kit.drops)];
  return all
    .flatMap((drops) => Object.entries(drops ?? {}))
    .find(([type]) => target instanceof HTMLCanvasElement && dataTransfer?.types.includes(type));
}

export function DropZone() {
  const hovering = useSignal(false);
  useEffect(() => {
    const { body } = document;
    body.ondragover = (event) => {
      hovering.value = event.dataTransfer?.types.includes("Files") ?? false;
      if (hovering.value || carried(event)) event.preventDefault();
    };
    body.ondragleave = (event) => {
      if (!event.relatedTarget) hovering.value = false;
    };
    body.ondrop = async (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      const at = toCells(event);
      hovering.value = false;
      const [type, putDown] = carried(event) ?? [];
      if (type && putDown) {
        event.preventDefault();
        await attempt(putDown(event.dataTransfer?.getData(type) ?? "", at));
        return;
      }
      if (files.length) event.preventDefault();
      for (const [index, file] of files.entries()) {
        await attempt(receive(file, { x: at.x + index, y: at.y }));
      }
    };
  }, [hovering]);
  if (!hovering.value || !isPlaying.value) return null;
  return (
    <div class="drop-zone">
      <p class="floating">
        <Icon icon={FileUp} />
        {t(isGm.value ? "drop.gm" : "drop.player")}
      </p>
    </div>
  );
}
