/** The progress of the download of the scene's picture. */

import { computed, effect, signal } from "@preact/signals";
import { createSignal } from "../../signals/createSignal";

/** A picture that comes sooner than this needs no progress bar, which would only flicker. */
export const PROGRESS_DELAY_MS = 300;

/** The share loaded, "waiting" before the first byte, or null if there is nothing to wait for. */
export type LoadingProgress = number | "waiting" | "failed" | null;

const [loading, reportLoading] = createSignal<LoadingProgress>(null);

export { reportLoading };

const isLoading = computed(() => loading.value !== null);
const isSlow = signal(false);

effect(() => {
  isSlow.value = false;
  if (!isLoading.value) return;
  const timer = setTimeout(() => (isSlow.value = true), PROGRESS_DELAY_MS);
  return () => clearTimeout(timer);
});

/** The progress to display, which stays null until the download has proved slow. */
export const shownLoading = computed(() => (isSlow.value ? loading.value : null));
