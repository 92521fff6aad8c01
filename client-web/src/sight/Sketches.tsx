/** What follows the hand in the wall, light and fog tools. It is SVG, so it redraws no map. */
import { toScreen, zoom } from "../map/camera";
import { altHeld } from "../map/keys";
import { inHand } from "../map/tools";
import type { Point } from "../net/protocol";
import { cursor } from "../state/hand";
import { chain, drawing, nextCorner, sketched } from "./building";
import { handleSize } from "./doors";
import { chosenLamp, lampAt } from "./lamps";
import { endAt, endsOf, KINDS, onGrid } from "./masonry";
import { brushWidth, corners, type Daub, drying, hiding, implement, underHand } from "./painting";

const listed = (points: Point[]) =>
  points
    .map(toScreen)
    .map(({ x, y }) => `${x},${y}`)
    .join(" ");

/** `radius` is in pixels. */
function Ring({ at, radius, look }: { at: Point; radius: number; look: string }) {
  const { x, y } = toScreen(at);
  return <circle class={look} cx={x} cy={y} r={radius} />;
}

function Line({ points }: { points: Point[] }) {
  return (
    <>
      <polyline class="casing" points={listed(points)} />
      <polyline class="line" points={listed(points)} />
    </>
  );
}

function WallSketch() {
  const [at, kind, last] = [cursor.value, drawing.value, chain.value.at(-1)];
  const aim = at && (kind ? nextCorner(at, altHeld.value) : !sketched.value.length && endAt(at));
  return (
    <g style={{ color: kind ? KINDS[kind].colour : undefined }}>
      {sketched.value.map((segment, place) => (
        <Line key={place} points={endsOf(segment)} />
      ))}
      {last && aim && <Line points={[last, aim]} />}
      {last && <Ring at={last} radius={6} look="dot" />}
      {aim && <Ring at={aim} radius={7} look="dot" />}
    </g>
  );
}

function LampSketch() {
  const lamp = chosenLamp.value ?? (cursor.value && lampAt(cursor.value));
  if (!lamp) return null;
  return (
    <g style={{ color: lamp.colour }}>
      <Ring at={lamp} radius={lamp.bright * zoom.value} look="reach" />
      <Ring at={lamp} radius={lamp.dim * zoom.value} look="reach far" />
      {chosenLamp.value && (
        <Ring at={lamp} radius={(handleSize.value * zoom.value) / 2 + 4} look="halo" />
      )}
    </g>
  );
}

function Paint({ points, radius }: Daub) {
  if (!radius) return <polygon class="patch" points={listed(points)} />;
  const path = listed([...points, ...points.slice(-1)]);
  return <polyline class="trail" points={path} stroke-width={2 * radius * zoom.value} />;
}

function FogSketch() {
  const brush = implement.value === "brush";
  const at = cursor.value && onGrid(cursor.value, brush || altHeld.value);
  const daubs = [...drying.value, ...(underHand.value ? [underHand.value] : [])];
  return (
    <g class={hiding.value ? "hiding" : "revealing"}>
      {daubs.map((daub, place) => (
        <Paint key={place} {...daub} />
      ))}
      {corners.value.length > 0 && <Paint points={[...corners.value, ...(at ? [at] : [])]} />}
      {corners.value.map((corner, place) => (
        <Ring key={place} at={corner} radius={place ? 4 : 7} look="dot" />
      ))}
      {at && brush && <Ring at={at} radius={(brushWidth.value * zoom.value) / 2} look="halo" />}
      {at && !brush && <Ring at={at} radius={4} look="dot" />}
    </g>
  );
}

export function Sketches() {
  const Sketch = { walls: WallSketch, lights: LampSketch, fog: FogSketch }[
    inHand.value?.name ?? ""
  ];
  return Sketch ? (
    <svg class="sight-sketch" aria-hidden="true">
      <Sketch />
    </svg>
  ) : null;
}
