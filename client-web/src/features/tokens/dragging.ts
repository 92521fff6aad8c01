/** Dragging the selected tokens across the map. */

import { batch } from "@preact/signals";
import { snapToken } from "../../geometry/grid";
import { plus } from "../../geometry/points";
import { toCells } from "../../map/camera";
import { dropTargets, showDropTargets } from "../../map/DragGuideLayer";
import type { Point, TokenView } from "../../net/protocol";
import { scene } from "../../state/currentScene";
import type { Drag } from "../../state/kit";
import { dragTokens, expectedPosition, moveTokens, showRuler } from "../../state/ownGestures";
import { movableSelection } from "../../state/selection";
import { view } from "../../state/view";
import { isSamePoint, WaypointPath } from "../ruler/waypoints";

/** Carry the selection, keeping its formation; `lead` is the token that was grabbed. */
export function carrying(from: Point, lead: TokenView): Drag {
  const grip = toCells(from);
  const origin = expectedPosition(lead);
  const group = [lead, ...movableSelection.value.filter((token) => token.id !== lead.id)].map(
    (token) => {
      const { x, y } = expectedPosition(token);
      return { id: token.id, x, y };
    },
  );
  const tracing = new WaypointPath([{ x: origin.x, y: origin.y }]);
  const around = (at: Point) =>
    group.map(({ id, x, y }) => ({ id, x: at.x + (x - origin.x), y: at.y + (y - origin.y) }));
  function carry(to: Point, event: PointerEvent) {
    const now = toCells(to);
    const at = { x: origin.x + now.x - grip.x, y: origin.y + now.y - grip.y };
    const landing = event.altKey || !scene.value ? at : snapToken(at, lead.size, scene.value);
    if (!isSamePoint(dropTargets.value[0], landing)) showDropTargets(around(landing));
    tracing.moveEnd(landing, event);
    return around(at);
  }
  function drop(): void {
    // The others still land if one was deleted on the way; if all were, the server says so.
    const moves = dropTargets.value.map((to, index) => {
      const offset = plus(group[index] ?? origin, origin, -1);
      return { ...to, via: tracing.path.slice(1, -1).map((stop) => plus(stop, offset)) };
    });
    const left = moves.filter(({ id }) => view.tokens.value[id]);
    void moveTokens(left.length ? left : moves);
  }
  const stroke = dragTokens(carry, drop);
  return {
    move: (to, event) => batch(() => stroke.move(to, event)),
    end: stroke.end,
    clear() {
      tracing.stop();
      showRuler([]);
      stroke.clear();
      showDropTargets([]);
    },
  };
}
