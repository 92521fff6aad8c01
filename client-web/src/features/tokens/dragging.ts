/** Drags the selected tokens across the map. */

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

/** Makes the drag that moves the selection in formation. `lead` is the token that was grabbed. */
export function dragSelection(from: Point, lead: TokenView): Drag {
  const grabbedAt = toCells(from);
  const origin = expectedPosition(lead);
  const group = [lead, ...movableSelection.value.filter((token) => token.id !== lead.id)].map(
    (token) => {
      const { x, y } = expectedPosition(token);
      return { id: token.id, x, y };
    },
  );
  const waypoints = new WaypointPath([{ x: origin.x, y: origin.y }]);
  const formationAt = (at: Point) =>
    group.map(({ id, x, y }) => ({ id, x: at.x + (x - origin.x), y: at.y + (y - origin.y) }));
  function follow(to: Point, event: PointerEvent) {
    const now = toCells(to);
    const at = { x: origin.x + now.x - grabbedAt.x, y: origin.y + now.y - grabbedAt.y };
    const landing = event.altKey || !scene.value ? at : snapToken(at, lead.size, scene.value);
    if (!isSamePoint(dropTargets.value[0], landing)) showDropTargets(formationAt(landing));
    waypoints.moveEnd(landing, event);
    return formationAt(at);
  }
  function drop(): void {
    // The others still land if one was deleted on the way; if all were, the server says so.
    const moves = dropTargets.value.map((to, index) => {
      const offset = plus(group[index] ?? origin, origin, -1);
      return { ...to, via: waypoints.path.slice(1, -1).map((stop) => plus(stop, offset)) };
    });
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
