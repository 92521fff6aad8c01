/** The camera of a broadcast. It eases from shot to shot, and holds still when it can. */

import { effect } from "@preact/signals";
import { clamp } from "../../geometry/clamp";
import { type Camera, camera, setCamera } from "../../map/camera";
import type { Point, SceneView } from "../../net/protocol";
import { scene } from "../../state/currentScene";
import { reducedMotion } from "../../ui/mediaQueries";
import { activePoints, trackActivity } from "./activityTracker";

/** The room left around the action, and the least height of a shot, both in cells. */
const MARGIN = 2;
const MIN_SHOT_HEIGHT = 9;
const EASE_MS = 260;

function wholeSceneShot({ width, height }: SceneView, area: DOMRect): Camera {
  const zoom = Math.max(
    Math.min(area.width / width, area.height / height, innerHeight / MIN_SHOT_HEIGHT),
    2,
  );
  const [x, y] = [area.width - width * zoom, area.height - height * zoom];
  return { x: area.x + x / 2, y: area.y + y / 2, zoom };
}

type Interval = [from: number, to: number];

const intervalAround = (values: number[]): Interval => [
  Math.min(...values) - MARGIN,
  Math.max(...values) + MARGIN,
];

/** Gives the pixel where the scene begins on one axis, so that `wanted` is within `clear`. */
function sceneOrigin(wanted: Interval, size: number, clear: Interval, screen: number): number {
  const [least, most] = [clear[0] - wanted[0], clear[1] - wanted[1]];
  const slack = screen - size;
  // The scene covers what it can of the screen, but never at the cost of hiding the action.
  return clamp(clamp((least + most) / 2, Math.min(slack, 0), Math.max(slack, 0)), least, most);
}

function shotAround(points: Point[], shown: SceneView, area: DOMRect): Camera {
  const [left, right] = intervalAround(points.map(({ x }) => x));
  const [top, bottom] = intervalAround(points.map(({ y }) => y));
  const zoom = Math.min(
    area.width / (right - left),
    area.height / Math.max(bottom - top, MIN_SHOT_HEIGHT),
  );
  const widest = wholeSceneShot(shown, area);
  if (zoom <= widest.zoom) return widest;
  const inner = (from: number, to: number): Interval => [(from + 1) * zoom, (to - 1) * zoom];
  return {
    x: sceneOrigin(inner(left, right), shown.width * zoom, [area.left, area.right], innerWidth),
    y: sceneOrigin(inner(top, bottom), shown.height * zoom, [area.top, area.bottom], innerHeight),
    zoom,
  };
}

function showsAll({ x, y, zoom }: Camera, points: Point[], area: DOMRect): boolean {
  return points.every((point) => {
    const [across, down] = [x + point.x * zoom, y + point.y * zoom];
    return (
      Math.min(across - area.left, area.right - across, down - area.top, area.bottom - down) > zoom
    );
  });
}

function interpolate(from: Camera, to: Camera, share: number): Camera {
  const mix = (key: keyof Camera) => from[key] + (to[key] - from[key]) * share;
  return { x: mix("x"), y: mix("y"), zoom: mix("zoom") };
}

/** Makes the camera follow the activity. `frame` is the part of the page that no panel covers. */
export function startAutoCamera(frame: HTMLElement): void {
  // The camera chases a lead that chases the shot, so that it starts as gently as it stops.
  let shot: Camera | undefined;
  let [lead, now] = [camera.peek(), camera.peek()];
  let [framedSceneId, last, moving] = ["", 0, false];

  function move(time: number): void {
    if (!shot) return;
    const share = 1 - Math.exp(-Math.max(time - last, 0) / EASE_MS);
    last = time;
    lead = interpolate(lead, shot, share);
    now = interpolate(now, lead, share);
    moving = Math.hypot(now.x - shot.x, now.y - shot.y, 30 * (now.zoom - shot.zoom)) > 0.5;
    setCamera(moving ? now : shot);
    if (moving) requestAnimationFrame(move);
  }

  function aim(): void {
    const [shown, points] = [scene.value, reducedMotion.matches ? [] : activePoints.value];
    if (!shown) return;
    const area = frame.getBoundingClientRect();
    const wanted = points.length ? shotAround(points, shown, area) : wholeSceneShot(shown, area);
    const similarZoom = shot && points.length && Math.abs(Math.log(wanted.zoom / shot.zoom)) < 0.25;
    if (!(shot && similarZoom && showsAll(shot, points, area))) shot = wanted;
    if (framedSceneId !== shown.id || reducedMotion.matches) shot = lead = now = wanted;
    framedSceneId = shown.id;
    if (moving) return;
    moving = true;
    last = performance.now();
    requestAnimationFrame(move);
  }

  trackActivity();
  effect(aim);
  new ResizeObserver(aim).observe(frame);
}
