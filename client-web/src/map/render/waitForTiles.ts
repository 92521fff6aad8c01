/**
 * Delays frames while masked tiles are being fetched, where WebGL runs in software. Such a frame
 * blocks the page, so each step of a fetch would otherwise wait behind one.
 */

import { computed, effect } from "@preact/signals";
import { awaitsTiles } from "../picture/maskedTileCache";
import { awaitsIndex } from "../picture/maskedTileIndex";
import type { FrameLoop } from "./frameLoop";

const MAX_WAIT_MS = 200;
const GAP_MS = 12;

const awaitsArt = computed(() => awaitsIndex.value || awaitsTiles.value);

/**
 * Holds frames back from a change of view until its tiles have come, unless the person is acting.
 * `meanwhile` is called once they are requested. Returns the function that stops this.
 */
export function waitForTiles(frames: FrameLoop, meanwhile: () => void): () => void {
  let release: (() => void) | null = null;
  function check(): void {
    if (awaitsIndex.peek()) return;
    if (awaitsTiles.peek() && release) meanwhile();
    else resume();
  }
  function resume(): void {
    release?.();
    release = null;
  }
  const stop = effect(() => {
    // While changes follow each other, there is one wait for them all.
    if (awaitsIndex.value) release ??= frames.hold(MAX_WAIT_MS);
    void awaitsTiles.value;
    // Check after the other effects of a new index have started its fetches.
    queueMicrotask(check);
  });
  const listening = new AbortController();
  const options = { capture: true, passive: true, signal: listening.signal };
  for (const type of ["pointerdown", "wheel", "keydown"]) addEventListener(type, resume, options);
  addEventListener("pointermove", ({ buttons }) => buttons && resume(), options);
  return () => {
    stop();
    listening.abort();
    resume();
  };
}

/** Leaves the page a moment for its fetches before the next frame. Call it during a frame. */
export function yieldToFetches(frames: FrameLoop): void {
  if (!awaitsArt.peek()) return;
  // The frame is really drawn after its callback, and the gap counts from then.
  const release = frames.hold(MAX_WAIT_MS);
  setTimeout(() => {
    frames.hold(GAP_MS);
    release();
  });
}
