/** Drags the selected tokens across the map. */

import { batch } from "@preact/signals";
import { snapToken } from "../../geometry/grid";
import { minus, movedBy, plus } from "../../geometry/points";
import { toCells } from "../../map/camera";
import { dropTargets, showDropTargets } from "../../map/DragGuideLayer";
import type { Point, TokenView } from "../../net/protocol";
import { scene } from "../../state/currentScene";
import type { Drag } from "../../state/kit";
import { dragTokens, expectedPosition, moveTokens, showRuler } from "../../state/ownGestures";
import { movableSelection } from "../../state/selection";
import { view } from "../../state/view";
import { isSamePoint, WaypointPath } from "../ruler/waypoints";

/** Makes the drag that moves the selection in formation. `lead` is the token that was grabbed. */
export function dragSelection(from: Point, lead: TokenView): Drag {
  const grabbedAt = toCells(from);
  const origin = expectedPosition(lead);
  const group = [lead, ...movableSelection.value.filter((token) => token.id !== lead.id)];
  const offsets = group.map((token) => ({
    id: token.id,
    ...minus(expectedPosition(token), origin),
  }));
  const waypoints = new WaypointPath([{ x: origin.x, y: origin.y }]);
  function follow(to: Point, event: PointerEvent) {
    const at = minus(plus(origin, toCells(to)), grabbedAt);
    const landing = event.altKey || !scene.value ? at : snapToken(at, lead.size, scene.value);
    if (!isSamePoint(dropTargets.value[0], landing)) showDropTargets(movedBy(offsets, landing));
    waypoints.moveEnd(landing, event);
    return movedBy(offsets, at);
  }
  function drop(): void {
    const stops = waypoints.path.slice(1, -1);
    // The targets are in the order of the offsets.
    const moves = dropTargets.value.map((to, index) => ({
      ...to,
      via: stops.map((stop) => plus(stop, offsets[index] as Point)),
    }));
    // The others still land if one was deleted on the way; if all were, the server says so.
    const left = moves.filter(({ id }) => view.tokens.value[id]);
    void moveTokens(left.length ? left : moves);
  }
  const drag = dragTokens(follow, drop);
  return {
    move: (to, event) => batch(() => drag.move(to, event)),
    end: drag.end,
    clear() {
      waypoints.stop();
      showRuler([]);
      drag.clear();
      showDropTargets([]);
    },
  };
}
