/** Where the camera goes by itself: to a new scene, and out of the way of panels. */

import { computed, effect, untracked } from "@preact/signals";
import { scene, tokens } from "../state/currentScene";
import { isMine } from "../state/selection";
import { isGm } from "../state/session";
import { sidebarOpen, timelineOpen } from "../state/uiState";
import { inPast } from "../state/view";
import { coarsePointer } from "../ui/mediaQueries";
import {
  type Camera,
  camera,
  centreOn,
  fitPoints,
  fitScene,
  isInView,
  isSidebarBelow,
  setCamera,
  zoom,
} from "./camera";
import { followOwnToken } from "./keepTokenInView";

/** Below this many pixels a cell, a finger cannot pick a token. A mouse needs half as many. */
const MIN_PLAYABLE_ZOOM = 28;

export function startAutoFraming(): void {
  // The panels take their new places only after the phone has turned.
  screen.orientation?.addEventListener("change", () => setTimeout(frameScene, 200));
  followScenes();
  followOwnToken();
  makeRoomForReplays();
  makeRoomForSidebar();
}

const sceneSizeKey = computed(
  () => scene.value && [scene.value.id, scene.value.width, scene.value.height].join(),
);

/** Each scene is framed when first shown or resized, and found again as it was left. */
function followScenes(): void {
  const left = new Map<string, Camera>();
  effect(() => {
    const id = sceneSizeKey.value;
    if (id === null) return;
    untracked(() => {
      const known = left.get(id);
      if (known) setCamera(known);
      else frameScene();
    });
    return () => void left.set(id, camera.peek());
  });
}

/** The cameras that nobody has moved since `frame` set them. */
const framed = new WeakSet<Camera>();

/** The timeline and the past's banners take room, so a map that was left as framed makes way. */
function makeRoomForReplays(): void {
  let wasReplaying = false;
  effect(() => {
    const replaying = [timelineOpen.value, inPast.value].includes(true);
    if (replaying) void [sidebarOpen.value, sceneSizeKey.value];
    // Once the panels have taken their places.
    if (replaying || wasReplaying)
      requestAnimationFrame(() => framed.has(camera.value) && frameScene());
    wasReplaying = replaying;
  });
  effect(() => {
    const shown = inPast.value ? tokens.value : [];
    untracked(() => shown.length && framed.has(camera.value) && reframeIfNeeded());
  });
}

/** On a phone the sidebar is a sheet that takes half the height, and folding it gives that back. */
function makeRoomForSidebar(): void {
  let wasOpen = sidebarOpen.peek();
  sidebarOpen.subscribe((open) => {
    if (open !== wasOpen)
      requestAnimationFrame(() => isSidebarBelow() && framed.has(camera.value) && frameScene());
    wasOpen = open;
  });
}

/** A cut is jarring, so it is made only to keep a token in sight, or for a much closer look. */
function reframeIfNeeded(): void {
  const [before, whole] = [camera.value, tokens.value.every(isInView)];
  frameScene();
  if (whole && zoom.value < 1.4 * before.zoom) setCamera(before);
}

function frameScene(): void {
  if (scene.value) fitScene(scene.value);
  if (inPast.value && zoom.value < MIN_PLAYABLE_ZOOM) {
    const whole = camera.value;
    fitPoints(tokens.value);
    if (zoom.value < whole.zoom) setCamera(whole);
    return void framed.add(camera.value);
  }
  const own = isGm.value ? undefined : tokens.value.find(isMine);
  const cramped = zoom.value < MIN_PLAYABLE_ZOOM / (coarsePointer.matches ? 1 : 2);
  if (own && cramped) centreOn(own, 1.5 * MIN_PLAYABLE_ZOOM);
  framed.add(camera.value);
}
