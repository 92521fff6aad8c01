/** Pictures from the server, decoded off the main thread and reduced to what a texture can hold. */
import { type Signal, signal } from "@preact/signals";
import { pictureUrl } from "../net/http";

const RETRY_MS = 3000;

export async function loadPicture(name: string, longest: number): Promise<ImageBitmap | null> {
  for (;;) {
    const response = await fetch(pictureUrl(name)).catch(() => null);
    if (response?.status === 404) return null;
    const data = response?.ok ? await response.blob().catch(() => null) : null;
    if (data) return reduce(data, longest).catch(() => null);
    // The server may be restarting.
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

async function reduce(data: Blob, longest: number): Promise<ImageBitmap> {
  const whole = await createImageBitmap(data);
  const scale = longest / Math.max(whole.width, whole.height);
  if (scale >= 1) return whole;
  const reduced = await createImageBitmap(whole, {
    resizeWidth: Math.ceil(whole.width * scale),
    resizeHeight: Math.ceil(whole.height * scale),
    resizeQuality: "high",
  });
  whole.close();
  return reduced;
}

const portraits = new Map<string, Signal<ImageBitmap | null>>();

/** A token's picture; null until it has come. Reading it subscribes to its arrival. */
export function portrait(name: string): ImageBitmap | null {
  let found = portraits.get(name);
  if (!found) {
    const coming = signal<ImageBitmap | null>(null);
    void loadPicture(name, 768).then((picture) => {
      coming.value = picture;
    });
    portraits.set(name, coming);
    found = coming;
  }
  return found.value;
}
