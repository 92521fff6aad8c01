/** Draws everyone's rulers and the paths of dragged tokens, with their lengths. */

import { computed } from "@preact/signals";
import { legLengths } from "../../geometry/grid";
import { distance, interpolate, midpoint } from "../../geometry/points";
import { overlayCircle, overlayPoints, overlayPosition } from "../../map/CameraOverlay";
import { zoom } from "../../map/camera";
import type { Point, SceneView } from "../../net/protocol";
import { onScene, scene } from "../../state/currentScene";
import { draggedTokens, ruler } from "../../state/ownGestures";
import { remoteGestures } from "../../state/remoteGestures";
import { me, personAt } from "../../state/session";
import { inPast, view } from "../../state/view";
import { formatCells, formatPathLength } from "./lengthText";

/** With less room than this, a leg's length would hide under the total. */
const MIN_LABELLED_PIXELS = 70;

function Ruler(props: { path: readonly Point[]; seat: string; token?: string; on: SceneView }) {
  const { seat, on } = props;
  const [path, person] = [[...props.path], personAt(seat)];
  const end = path.at(-1);
  const dragged = view.tokens.value[props.token ?? ""];
  if (!end || (dragged && path.length < 2)) return null;
  const parts = legLengths(path, on).flatMap((cells, index) => {
    const [a = end, b = end] = path.slice(index);
    const roomy = path.length > 2 && distance(a, b) * zoom.value > MIN_LABELLED_PIXELS;
    return roomy ? [{ cells, ...midpoint(a, b) }] : [];
  });
  // The line stops at a dragged token's rim, rather than cross its face.
  const before = path.at(-2) ?? end;
  const share = dragged ? Math.min(dragged.size / 2 / distance(before, end), 1) : 0;
  const line = overlayPoints([...path.slice(0, -1), interpolate(end, before, share)]);
  return (
    <div class="ruler" style={{ "--seat": person?.colour }} aria-hidden="true">
      <svg aria-hidden="true">
        <polyline class="edge" points={line} />
        <polyline points={line} />
        {(dragged ? path.slice(0, -1) : path).map((point) => overlayCircle(point, 4.5))}
      </svg>
      {parts.map((part, index) => (
        <span key={index} class="leg" style={overlayPosition(part)}>
          {formatCells(part.cells, on)}
        </span>
      ))}
      {path.length > 1 && (
        <span
          class="length"
          style={overlayPosition({ x: end.x, y: end.y - (dragged?.size ?? 0) / 2 })}
        >
          {seat !== me.value?.seat && person && <small>{person.name}</small>}
          <b>{formatPathLength(path, on)}</b>
        </span>
      )}
    </div>
  );
}

const firstDraggedId = computed(() => draggedTokens.value.keys().next().value ?? "");

export function RulerOverlay() {
  const [on, own] = [scene.value, me.value?.seat];
  if (!on || !own || inPast.value) return null;
  return (
    <>
      {onScene(remoteGestures.value).map(({ seat, ruler, drag }) => (
        <Ruler key={seat} seat={seat} path={ruler} token={drag[0]?.id ?? ""} on={on} />
      ))}
      <Ruler seat={own} path={ruler.value} token={firstDraggedId.value} on={on} />
    </>
  );
}
