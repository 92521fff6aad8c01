/** Draws the templates' outlines, size labels and handles over the map. */

import { EyeOff } from "lucide";
import { distance } from "../../geometry/points";
import { t } from "../../i18n";
import { overlayCircle, overlayPoints, overlayPosition } from "../../map/CameraOverlay";
import { toCells, zoom } from "../../map/camera";
import { screenPointOf } from "../../map/pointer";
import type { Point, SceneView, TemplateView } from "../../net/protocol";
import { scene } from "../../state/currentScene";
import type { Drag } from "../../state/kit";
import { isPlaying } from "../../state/session";
import { tool } from "../../state/uiState";
import { Icon } from "../../ui/Icon";
import {
  canChange,
  chooseTemplate,
  chosen,
  covered,
  dragToMove,
  dragToResize,
  sizeOf,
  templates,
} from "./editing";
import { outline, pointOf, reachOf } from "./geometry";

/** Starts a drag from a press on a handle, once the pointer has moved. */
function drag(pressed: PointerEvent, begin: (grabbedAt: Point) => Drag): void {
  if (pressed.button) return;
  const from = screenPointOf(pressed);
  const listening = new AbortController();
  const { signal } = listening;
  let stroke: Drag | undefined;
  function stop(): void {
    listening.abort();
    stroke?.clear?.();
  }
  function follow(event: PointerEvent): void {
    const to = screenPointOf(event);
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
  const { id, shape, width, hidden } = template;
  const [isChosen, own] = [chosen.value?.id === id, canChange(template)];
  const points = outline(template, on);
  // The label stands on the figure's highest point or side, where it hides nothing that is covered.
  const top = Math.min(...points.map(({ y }) => y));
  const highest = points.filter(({ y }) => y < top + 1e-3);
  const middle = highest.reduce((sum, { x }) => sum + x, 0) / highest.length;
  const size = sizeOf(template, on);
  // Choosing on the press itself could put the toolbar under the finger, to take the tap.
  const choose = () => chooseTemplate(id);
  function startMove(grabbedAt: Point): Drag {
    choose();
    return dragToMove(template, grabbedAt);
  }
  return (
    <div
      class={`template ${isChosen ? "chosen" : ""} ${hidden ? "hidden" : ""}`}
      style={{ "--seat": template.colour }}
    >
      <svg aria-hidden="true">
        <polygon class="edge" points={overlayPoints(points)} />
        <polygon points={overlayPoints(points)} />
        {overlayCircle(template, 3)}
        {isChosen && (
          <g class="caught">
            {covered.value?.map((token) => overlayCircle(token, (token.size * zoom.value) / 2 + 2))}
          </g>
        )}
      </svg>
      <button
        type="button"
        class={`length ${own ? "movable" : ""}`}
        style={overlayPosition({ x: middle, y: top })}
        aria-label={`${t(`shape.${shape}`)}, ${size}`}
        aria-pressed={isChosen}
        disabled={!isPlaying.value || !["select", "template"].includes(tool.value)}
        onClick={choose}
        onPointerDown={(event) => own && drag(event, startMove)}
      >
        {hidden && <Icon icon={EyeOff} />}
        {size}
      </button>
      {isChosen && own && (
        <span
          class="knob"
          style={overlayPosition(
            pointOf(template, reachOf(template, on), shape === "rectangle" ? width : 0),
          )}
          onPointerDown={(event) => drag(event, () => dragToResize(template))}
        />
      )}
    </div>
  );
}

export function TemplateOutlines() {
  const on = scene.value;
  return (
    on &&
    templates.value.map((template) => <Template key={template.id} template={template} on={on} />)
  );
}
