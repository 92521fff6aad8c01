/** Rulers, and templates' outlines and handles. They are elements, so that they redraw no map. */
import { computed } from "@preact/signals";
import { EyeOff } from "lucide";
import { t } from "../i18n";
import { camera, toCells, zoom } from "../map/camera";
import { legs } from "../map/grid";
import { distance, midpoint, plus } from "../map/points";
import type { Stroke } from "../map/strokes";
import type { Point, SceneView, TemplateView } from "../net/protocol";
import { scene, sceneId, tool } from "../state/desk";
import { held, ruler } from "../state/hand";
import { hands } from "../state/others";
import { isPlaying, me, personAt } from "../state/session";
import { inPast, view } from "../state/view";
import { Icon } from "../ui/Icon";
import { boundsOf, outline, pointOf } from "./areas";
import { cornersOfFrame, FITTING, frame } from "./fitting";
import { inUnits, lengthOf } from "./lengths";
import {
  canChange,
  chosen,
  chosenId,
  covered,
  moving,
  resizing,
  sizeOf,
  templates,
} from "./templates";

const pixels = (points: Point[]) =>
  points.map(({ x, y }) => `${x * zoom.value},${y * zoom.value}`).join(" ");
const at = ({ x, y }: Point) => ({ left: `${x * zoom.value}px`, top: `${y * zoom.value}px` });
const dot = ({ x, y }: Point, r: number) => (
  <circle cx={x * zoom.value} cy={y * zoom.value} r={r} />
);

/** With less room than this, a leg's length would hide under the total. */
const LABELLED_PIXELS = 70;

function Ruler(props: { path: readonly Point[]; seat: string; token?: string; on: SceneView }) {
  const { seat, on } = props;
  const [path, person] = [[...props.path], personAt(seat)];
  const end = path.at(-1);
  const carried = view.tokens.value[props.token ?? ""];
  if (!end || (carried && path.length < 2)) return null;
  const parts = legs(path, on).flatMap((cells, index) => {
    const [a = end, b = end] = path.slice(index);
    const roomy = path.length > 2 && distance(a, b) * zoom.value > LABELLED_PIXELS;
    return roomy ? [{ cells, ...midpoint(a, b) }] : [];
  });
  // The line stops at a carried token's rim, rather than cross its face.
  const before = path.at(-2) ?? end;
  const share = carried ? Math.min(carried.size / 2 / distance(before, end), 1) : 0;
  const line = pixels([...path.slice(0, -1), plus(end, plus(before, end, -1), share)]);
  return (
    <div class="ruler" style={{ "--seat": person?.colour }} aria-hidden="true">
      <svg aria-hidden="true">
        <polyline class="edge" points={line} />
        <polyline points={line} />
        {(carried ? path.slice(0, -1) : path).map((point) => dot(point, 4.5))}
      </svg>
      {parts.map((part, index) => (
        <span key={index} class="leg" style={at(part)}>
          {inUnits(part.cells, on)}
        </span>
      ))}
      {path.length > 1 && (
        <span class="length" style={at({ x: end.x, y: end.y - (carried?.size ?? 0) / 2 })}>
          {seat !== me.value?.seat && person && <small>{person.name}</small>}
          <b>{lengthOf(path, on)}</b>
        </span>
      )}
    </div>
  );
}

const lead = computed(() => held.value.keys().next().value ?? "");

function Rulers() {
  const [on, own] = [scene.value, me.value?.seat];
  if (!on || !own || inPast.value) return null;
  const others = Object.values(hands.value).filter((hand) => hand.scene === sceneId.value);
  return (
    <>
      {others.map(({ seat, ruler, drag }) => (
        <Ruler key={seat} seat={seat} path={ruler} token={drag[0]?.id ?? ""} on={on} />
      ))}
      <Ruler seat={own} path={ruler.value} token={lead.value} on={on} />
    </>
  );
}

/** Makes a stroke of a press on a handle, once it has moved. */
function drag(pressed: PointerEvent, begin: (grip: Point) => Stroke): void {
  if (pressed.button) return;
  const from = { x: pressed.clientX, y: pressed.clientY };
  const listening = new AbortController();
  const { signal } = listening;
  let stroke: Stroke | undefined;
  function stop(): void {
    listening.abort();
    stroke?.clear?.();
  }
  function follow(event: PointerEvent): void {
    const to = { x: event.clientX, y: event.clientY };
    if (event.pointerId !== pressed.pointerId) return;
    if (distance(from, to) > 4) stroke ??= begin(toCells(from));
    stroke?.move(to, event);
  }
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", () => void [stroke?.end?.(), stop()], { signal });
  addEventListener("pointercancel", stop, { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && stop(), { signal });
}

function Template({ template, on }: { template: TemplateView; on: SceneView }) {
  const { id, shape, length, width, hidden } = template;
  const [isChosen, own] = [chosen.value?.id === id, canChange(template)];
  const points = outline(template);
  // The label stands on the figure's highest point or side, where it hides nothing that is covered.
  const [{ y: top }] = boundsOf(template);
  const highest = points.filter(({ y }) => y < top + 1e-3);
  const middle = highest.reduce((sum, { x }) => sum + x, 0) / highest.length;
  const size = sizeOf(template, on);
  // Not on the press itself, or the bar could appear under the finger and take the tap.
  const choose = () => (chosenId.value = id);
  function carry(grip: Point): Stroke {
    choose();
    return moving(template, grip);
  }
  return (
    <div
      class={`template ${isChosen ? "chosen" : ""} ${hidden ? "hidden" : ""}`}
      style={{ "--seat": template.colour }}
    >
      <svg aria-hidden="true">
        <polygon class="edge" points={pixels(points)} />
        <polygon points={pixels(points)} />
        {dot(template, 3)}
        {isChosen && (
          <g class="caught">
            {covered.value.map((token) => dot(token, (token.size * zoom.value) / 2 + 2))}
          </g>
        )}
      </svg>
      <button
        type="button"
        class={`length ${own ? "movable" : ""}`}
        style={at({ x: middle, y: top })}
        aria-label={`${t(`shape.${shape}`)}, ${size}`}
        aria-pressed={isChosen}
        disabled={!isPlaying.value || !["select", "template"].includes(tool.value)}
        onClick={choose}
        onPointerDown={(event) => own && drag(event, carry)}
      >
        {hidden && <Icon icon={EyeOff} />}
        {size}
      </button>
      {isChosen && own && (
        <span
          class="knob"
          style={at(pointOf(template, length, shape === "rectangle" ? width : 0))}
          onPointerDown={(event) => drag(event, () => resizing(template))}
        />
      )}
    </div>
  );
}

function Templates() {
  const on = scene.value;
  return (
    <>{on && templates.value.map((one) => <Template key={one.id} template={one} on={on} />)}</>
  );
}

function Frame() {
  if (tool.value !== FITTING || !frame.value) return null;
  const corners = cornersOfFrame(frame.value);
  return (
    <svg class="frame" aria-hidden="true">
      <polygon points={pixels(corners)} />
      {corners.map((corner) => dot(corner, 7))}
    </svg>
  );
}

// Made once, so that panning moves them without working them out again.
const parts = [<Templates key="templates" />, <Frame key="frame" />, <Rulers key="rulers" />];

export function Overlay() {
  const { x, y } = camera.value;
  return (
    <div class="measures">
      <div style={{ translate: `${x}px ${y}px` }}>{parts}</div>
    </div>
  );
}
