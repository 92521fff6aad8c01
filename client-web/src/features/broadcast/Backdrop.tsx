/** The blurred picture behind the map of a broadcast. */

import { loadPicture } from "../../map/picture/bitmaps";
import { useLoaded } from "../../ui/useLoaded";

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
  const source = useLoaded(() => blurredDataUrl(picture));
  return source ? <img class="backdrop" src={source} alt="" /> : null;
}
