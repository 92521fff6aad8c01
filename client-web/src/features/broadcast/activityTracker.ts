/** Where things are happening on the map. */

import { effect, untracked } from "@preact/signals";
import type { Anchor, Point, TokenView } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { sceneId, tokens } from "../../state/currentScene";
import { currentTurnTokenIds } from "../../state/encounters";
import { view } from "../../state/view";
import { encounter } from "../combat/currentEncounter";
import { flashes } from "../ruleMarks/temporaryMarks";

/** What happens within this time is one action, and is shown together. */
const TOGETHER_MS = 3500;
const IDLE_MS = 9000;

/** In cells. Empty when nothing has happened for a while. */
const [action, setAction] = createSignal<Point[]>([]);

export { action };

const isStirred = (was: TokenView, now: TokenView) =>
  was.x !== now.x ||
  was.y !== now.y ||
  was.hidden !== now.hidden ||
  was.bars.some((bar, index) => bar.value !== now.bars[index]?.value);

const located = (id: string | null): Point[] => tokens.value.filter((token) => token.id === id);

function anchored(anchor: Anchor | null): Point[] {
  if (!anchor) return [];
  const { x, y, token } = anchor;
  return x === null || y === null ? located(token) : [{ x, y }];
}

export function watchAction(): void {
  let recent: { time: number; points: Point[] }[] = [];
  let timer = 0;
  function rest(): void {
    recent = [];
    setAction([]);
  }
  function notice(points: Point[]): void {
    if (!points.length) return;
    const time = performance.now();
    recent = [...recent.filter((one) => one.time > time - TOGETHER_MS), { time, points }];
    setAction(recent.flatMap((one) => one.points));
    clearTimeout(timer);
    timer = setTimeout(rest, IDLE_MS);
  }
  /** `find` is given each change within a scene. A new scene is first shown whole. */
  function onChange<Value>(read: () => Value, find: (now: Value, was: Value) => Point[]): void {
    let last: { scene: string | null; value: Value } | undefined;
    effect(() => {
      const [was, now] = [last, { scene: sceneId.value, value: read() }];
      last = now;
      if (was?.scene !== now.scene) rest();
      else untracked(() => notice(find(now.value, was.value)));
    });
  }

  onChange(
    () => view.tokens.value,
    (_, before) =>
      tokens.value.flatMap((now) => {
        const was = before[now.id];
        return was ? (isStirred(was, now) ? [was, now] : []) : [now];
      }),
  );
  onChange(
    () => currentTurnTokenIds.value,
    (now, was) => [...now].filter((id) => !was.has(id)).flatMap(located),
  );
  onChange(
    () => [...flashes.value, ...(encounter.value?.marks ?? [])],
    (now, was) => {
      const known = new Set(was.map((mark) => JSON.stringify(mark)));
      const added = now.filter((mark) => !known.has(JSON.stringify(mark)));
      return added.flatMap(({ at, to }) => [...anchored(at), ...anchored(to)]);
    },
  );
}
