/** The camera of a broadcast. It eases from shot to shot, and holds still when it can. */

import { effect } from "@preact/signals";
import { clamp } from "../../geometry/grid";
import { type Camera, camera, setCamera } from "../../map/camera";
import type { Point, SceneView } from "../../net/protocol";
import { scene } from "../../state/currentScene";
import { reducedMotion } from "../../ui/mediaQueries";
import { action, watchAction } from "./activityTracker";

/** In cells: the room left around the action, and the least that a shot shows from top to bottom. */
const MARGIN = 2;
const CLOSEST = 9;
const EASE_MS = 260;

function whole({ width, height }: SceneView, area: DOMRect): Camera {
  const zoom = Math.max(
    Math.min(area.width / width, area.height / height, innerHeight / CLOSEST),
    2,
  );
  const [x, y] = [area.width - width * zoom, area.height - height * zoom];
  return { x: area.x + x / 2, y: area.y + y / 2, zoom };
}

type Span = [from: number, to: number];

const spanOf = (values: number[]): Span => [
  Math.min(...values) - MARGIN,
  Math.max(...values) + MARGIN,
];

/** Along one axis, in pixels: where the scene begins, so that `wanted` is within `clear`. */
function origin(wanted: Span, size: number, clear: Span, screen: number): number {
  const [least, most] = [clear[0] - wanted[0], clear[1] - wanted[1]];
  const slack = screen - size;
  // The scene covers what it can of the screen, but never at the cost of hiding the action.
  return clamp(clamp((least + most) / 2, Math.min(slack, 0), Math.max(slack, 0)), least, most);
}

function around(points: Point[], shown: SceneView, area: DOMRect): Camera {
  const [left, right] = spanOf(points.map(({ x }) => x));
  const [top, bottom] = spanOf(points.map(({ y }) => y));
  const zoom = Math.min(area.width / (right - left), area.height / Math.max(bottom - top, CLOSEST));
  const widest = whole(shown, area);
  if (zoom <= widest.zoom) return widest;
  const inner = (from: number, to: number): Span => [(from + 1) * zoom, (to - 1) * zoom];
  return {
    x: origin(inner(left, right), shown.width * zoom, [area.left, area.right], innerWidth),
    y: origin(inner(top, bottom), shown.height * zoom, [area.top, area.bottom], innerHeight),
    zoom,
  };
}

function holds({ x, y, zoom }: Camera, points: Point[], area: DOMRect): boolean {
  return points.every((point) => {
    const [across, down] = [x + point.x * zoom, y + point.y * zoom];
    return (
      Math.min(across - area.left, area.right - across, down - area.top, area.bottom - down) > zoom
    );
  });
}

function eased(from: Camera, to: Camera, share: number): Camera {
  const mix = (key: keyof Camera) => from[key] + (to[key] - from[key]) * share;
  return { x: mix("x"), y: mix("y"), zoom: mix("zoom") };
}

/** `frame` is the part of the page that no panel covers. */
export function followAction(frame: HTMLElement): void {
  // The camera chases a lead that chases the shot, so that it starts as gently as it stops.
  let shot: Camera | undefined;
  let [lead, now] = [camera.peek(), camera.peek()];
  let [framed, last, moving] = ["", 0, false];

  function move(time: number): void {
    if (!shot) return;
    const share = 1 - Math.exp(-Math.max(time - last, 0) / EASE_MS);
    last = time;
    lead = eased(lead, shot, share);
    now = eased(now, lead, share);
    moving = Math.hypot(now.x - shot.x, now.y - shot.y, 30 * (now.zoom - shot.zoom)) > 0.5;
    setCamera(moving ? now : shot);
    if (moving) requestAnimationFrame(move);
  }

  function aim(): void {
    const [shown, points] = [scene.value, reducedMotion.matches ? [] : action.value];
    if (!shown) return;
    const area = frame.getBoundingClientRect();
    const wanted = points.length ? around(points, shown, area) : whole(shown, area);
    const alike = shot && points.length && Math.abs(Math.log(wanted.zoom / shot.zoom)) < 0.25;
    if (!(shot && alike && holds(shot, points, area))) shot = wanted;
    if (framed !== shown.id || reducedMotion.matches) shot = lead = now = wanted;
    framed = shown.id;
    if (moving) return;
    moving = true;
    last = performance.now();
    requestAnimationFrame(move);
  }

  watchAction();
  effect(aim);
  new ResizeObserver(aim).observe(frame);
}
