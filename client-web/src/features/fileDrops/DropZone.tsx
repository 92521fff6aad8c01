/** Receives what is dropped on the table: files, and things that are dragged from a panel. */

import { useEffect } from "preact/hooks";
import { t } from "../../i18n";
import { toCells } from "../../map/camera";
import { kits } from "../../state/registry";
import { isGm, isPlaying } from "../../state/session";
import { FileDrop } from "../../ui/FileDrop";
import { attempt } from "../../ui/toasts";
import { receiveAll, receiveAsMaps, takeArrivingMaps } from "./receiveFiles";

/** Finds the type of what is dragged over the map from a panel, and how to put it down. */
function draggedFromPanel({ dataTransfer, target }: DragEvent) {
  return kits
    .flatMap((kit) => Object.entries(kit.drops ?? {}))
    .find(([type]) => target instanceof HTMLCanvasElement && dataTransfer?.types.includes(type));
}

const takes = (event: DragEvent) => draggedFromPanel(event) !== undefined;

async function drop(files: File[], event: DragEvent): Promise<void> {
  const at = toCells(event);
  const [type, putDown] = draggedFromPanel(event) ?? [];
  if (type && putDown) {
    await attempt(putDown(event.dataTransfer?.getData(type) ?? "", at));
    return;
  }
  await receiveAll(files, at);
}

async function importLobbyMaps(): Promise<void> {
  const files = takeArrivingMaps();
  if (files.length) await receiveAsMaps(files);
}

export function DropZone() {
  useEffect(() => void importLobbyMaps(), []);
  const hint = isPlaying.value ? t(isGm.value ? "drop.gm" : "drop.player") : null;
  return <FileDrop hint={hint} takes={takes} onDrop={drop} />;
}
