/** The server's progress in cutting the scene's picture into tiles. */

import { pictureUrl } from "../../net/http";
import type { Tiling } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { sleep } from "../../state/asyncWaits";

const POLL_MS = 500;
const RETRY_MS = 3000;

/** The share that is done; null if there is nothing to wait for. */
const [tilingProgress, setTilingProgress] = createSignal<number | "failed" | null>(null);

export { tilingProgress };

/**
 * Polls the server and yields each answer until the tiling is done. Null means that it has failed
 * for now.
 */
export async function* followTiling(name: string, stop: AbortSignal) {
  stop.addEventListener("abort", () => {
    setTilingProgress(null);
  });
  for (;;) {
    const response = await fetch(`${pictureUrl(name)}/tiles`, { signal: stop }).catch(() => null);
    const tiling: Tiling | null = response?.ok ? await response.json().catch(() => null) : null;
    if (stop.aborted) return;
    const over = tiling?.finest === 0 || response?.status === 404;
    const failed = response?.status === 400;
    setTilingProgress(over ? null : failed ? "failed" : (tiling?.share ?? tilingProgress.peek()));
    if (tiling || failed) yield tiling;
    if (over) return;
    await sleep(tiling ? POLL_MS : RETRY_MS);
  }
}
