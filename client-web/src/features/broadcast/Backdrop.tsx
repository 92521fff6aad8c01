import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { loadPicture } from "../../map/picture/bitmaps";

/** Blurred once and small, since a CSS blur would be paid for at every frame. */
async function blurred(name: string): Promise<string | null> {
  const picture = await loadPicture(name, 240);
  if (!picture) return null;
  const { width, height } = picture;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  if (pen) pen.filter = "blur(4px)";
  pen?.drawImage(picture, -12, -12, width + 24, height + 24);
  picture.close();
  return canvas.toDataURL();
}

/** The scene's own colours fill what the map leaves of the screen. */
export function Backdrop({ picture }: { picture: string }) {
  const source = useSignal<string | null>(null);
  useEffect(() => void blurred(picture).then((made) => (source.value = made)), [picture, source]);
  return source.value ? <img class="backdrop" src={source.value} alt="" /> : null;
}
