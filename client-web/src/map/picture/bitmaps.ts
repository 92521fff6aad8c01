/** Pictures from the server, decoded off the main thread and reduced to what a texture can hold. */

import { type Signal, signal } from "@preact/signals";
import { type OnProgress, previewUrl } from "../../net/http";
import { sleep } from "../../state/asyncWaits";

const RETRY_MS = 3000;

/** Reads a response's body, and reports its progress if its length is known. */
function bodyOf(response: Response, onProgress?: OnProgress): Promise<Blob> {
  const total = Number(response.headers.get("content-length"));
  if (!onProgress || !total || !response.body) return response.blob();
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      received += chunk.length;
      onProgress(Math.min(received / total, 1));
      next.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: response.headers }).blob();
}

/** Fetches a bitmap, with retries. Returns null if it is gone, cannot be decoded, or is aborted. */
export async function loadBitmap(
  url: string,
  signal?: AbortSignal,
  onProgress?: OnProgress,
): Promise<ImageBitmap | null> {
  while (!signal?.aborted) {
    const response = await fetch(url, { signal }).catch(() => null);
    if (response?.status === 404) break;
    const data = response?.ok ? await bodyOf(response, onProgress).catch(() => null) : null;
    if (data) return createImageBitmap(data).catch(() => null);
    // The server may be restarting.
    if (!signal?.aborted) await sleep(RETRY_MS);
  }
  return null;
}

/** Fetches a picture, reduced so that no side exceeds `longest` or 2,048 pixels. */
export async function loadPicture(name: string, longest: number): Promise<ImageBitmap | null> {
  const whole = await loadBitmap(previewUrl(name, longest > 768 ? 2048 : 768));
  const scale = whole ? longest / Math.max(whole.width, whole.height) : 1;
  if (!whole || scale >= 1) return whole;
  const reduced = await createImageBitmap(whole, {
    resizeWidth: Math.ceil(whole.width * scale),
    resizeHeight: Math.ceil(whole.height * scale),
    resizeQuality: "high",
  });
  whole.close();
  return reduced;
}

const portraits = new Map<string, Signal<ImageBitmap | null>>();

/** Returns a token's picture, or null until it has loaded. Reading it subscribes to its arrival. */
export function portraitBitmap(name: string): ImageBitmap | null {
  const known = portraits.get(name);
  if (known) return known.value;
  const coming = signal<ImageBitmap | null>(null);
  portraits.set(name, coming);
  void loadPicture(name, 768).then((picture) => (coming.value = picture));
  return coming.value;
}
