/** What a press that moves can do. Each stroke gets screen points, and ends or is cancelled. */
import { batch } from "@preact/signals";
import { isSame, Tracing } from "../measures/paths";
import type { Point, TokenView } from "../net/protocol";
import { isMine, scene, select, selectedIds, selection, tokens } from "../state/desk";
import { fallen } from "../state/encounters";
import { byId, expectedAt, held, moveTokens, ruler, shownAt } from "../state/hand";
import { view } from "../state/view";
import { panBy, toCells } from "./camera";
import { snap } from "./grid";
import { box, landings } from "./guides";
import { distance, holds, plus } from "./points";

export interface Stroke {
  move(to: Point, event: PointerEvent): void;
  end?(): void;
  /** Runs after `end` too. */
  clear?(): void;
}

/** The topmost token there, preferring one's own, and those still standing. */
export function tokenAt(at: Point): TokenView | undefined {
  const under = tokens.value.filter((token) => distance(shownAt(token), at) <= token.size / 2);
  return (
    under.findLast((token) => isMine(token) && !fallen.value.has(token.id)) ??
    under.findLast((token) => !fallen.value.has(token.id)) ??
    under.at(-1)
  );
}

export function panning(from: Point): Stroke {
  let last = from;
  return {
    move(to) {
      panBy(to.x - last.x, to.y - last.y);
      last = to;
    },
  };
}

/** A box from a place in cells, which keeps telling the ids of the things whose middles it holds. */
export function boxingAmong(
  start: Point,
  things: () => (Point & { id: string })[],
  take: (ids: string[]) => void,
): Stroke {
  return {
    move(to) {
      const end = toCells(to);
      const inside = things().filter((one) => holds([start, end], one));
      box.value = [start, end];
      take(inside.map(({ id }) => id));
    },
    clear() {
      box.value = null;
    },
  };
}

export function boxing(from: Point, adding: boolean): Stroke {
  const kept = adding ? [...selectedIds.value] : [];
  return boxingAmong(
    toCells(from),
    () => tokens.value,
    (ids) => select([...kept, ...ids]),
  );
}

/** Carry the selection, keeping its formation; `lead` is the token that was grabbed. */
export function carrying(from: Point, lead: TokenView): Stroke {
  const grip = toCells(from);
  const origin = expectedAt(lead);
  const group = [lead, ...selection.value.filter((token) => token.id !== lead.id)].map((token) => {
    const { x, y } = expectedAt(token);
    return { id: token.id, x, y };
  });
  const tracing = new Tracing([{ x: origin.x, y: origin.y }]);
  const around = (at: Point) =>
    group.map(({ id, x, y }) => ({ id, x: at.x + (x - origin.x), y: at.y + (y - origin.y) }));
  return {
    move(to, event) {
      const now = toCells(to);
      const at = { x: origin.x + now.x - grip.x, y: origin.y + now.y - grip.y };
      const landing = event.altKey || !scene.value ? at : snap(at, lead.size, scene.value);
      batch(() => {
        held.value = byId(around(at));
        if (!isSame(landings.value[0], landing)) landings.value = around(landing);
        tracing.reach(landing, event);
      });
    },
    end() {
      // The others still land if one was deleted on the way; if all were, the server says so.
      const moves = landings.value.map((to, index) => {
        const offset = plus(group[index] ?? origin, origin, -1);
        return { ...to, via: tracing.path.slice(1, -1).map((stop) => plus(stop, offset)) };
      });
      const left = moves.filter(({ id }) => view.tokens.value[id]);
      void moveTokens(left.length ? left : moves);
    },
    clear() {
      tracing.stop();
      ruler.value = [];
      held.value = new Map();
      landings.value = [];
    },
  };
}
