/** The blurred picture behind the map of a broadcast. */
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { loadPicture } from "../../map/picture/bitmaps";

/** Blurs a small copy of a picture once, since a CSS blur would be paid for at every frame. */
async function blurredDataUrl(name: string): Promise<string | null> {
  const picture = await loadPicture(name, 240);
  if (!picture) return null;
  const { width, height } = picture;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (context) context.filter = "blur(4px)";
  context?.drawImage(picture, -12, -12, width + 24, height + 24);
  picture.close();
  return canvas.toDataURL();
}

/** Fills what the map leaves of the screen with the scene's own colours. */
export function Backdrop({ picture }: { picture: string }) {
  const source = useSignal<string | null>(null);
  useEffect(
    () => void blurredDataUrl(picture).then((url) => (source.value = url)),
    [picture, source],
  );
  return source.value ? <img class="backdrop" src={source.value} alt="" /> : null;
}
