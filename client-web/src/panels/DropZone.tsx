import { useSignal } from "@preact/signals";
import { FileUp } from "lucide";
import { useEffect } from "preact/hooks";
import { importMap } from "../dialogs/ImportDialog";
import { t } from "../i18n";
import { toCells } from "../map/camera";
import { tokenAt } from "../map/strokes";
import type { Point } from "../net/protocol";
import { Refusal } from "../net/refusal";
import { isMine, scene } from "../state/desk";
import { command, isGm, isPlaying } from "../state/session";
import { placeToken } from "../state/tokens";
import { uploadPicture } from "../state/uploads";
import { Icon } from "../ui/Icon";
import { attempt } from "../ui/toasts";

/** Token art is small and about square; anything else is taken for a map. */
async function looksLikeToken(file: File): Promise<boolean> {
  const picture = file.size < 8e6 ? await createImageBitmap(file).catch(() => null) : null;
  if (!picture) return false;
  const { width, height } = picture;
  picture.close();
  return Math.max(width, height) <= Math.min(1024, 1.25 * Math.min(width, height));
}

async function receive(file: File, at: Point): Promise<void> {
  if (isGm.value && !(scene.value && (await looksLikeToken(file)))) return importMap(file);
  const token = tokenAt(at);
  if (token && isMine(token)) {
    await command("token.update", { id: token.id, picture: (await uploadPicture(file)).picture });
  } else if (isGm.value) {
    const name =
      file.name
        .replace(/\.\w+$/, "")
        .slice(0, 200)
        .trim() || t("token.new");
    await placeToken(at, { name, picture: (await uploadPicture(file)).picture });
  } else throw new Refusal(isPlaying.value ? "drop_on_token" : "read_only");
}

export function DropZone() {
  const hovering = useSignal(false);
  useEffect(() => {
    const { body } = document;
    body.ondragover = (event) => {
      hovering.value = event.dataTransfer?.types.includes("Files") ?? false;
      if (hovering.value) event.preventDefault();
    };
    body.ondragleave = (event) => {
      if (!event.relatedTarget) hovering.value = false;
    };
    body.ondrop = async (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      const at = toCells(event);
      hovering.value = false;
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
