/** Tracks where things are happening on the map, for the camera of a broadcast. */

import { effect, untracked } from "@preact/signals";
import type { Anchor, Point, TokenView } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { sceneId, tokens } from "../../state/currentScene";
import { currentTurnTokenIds } from "../../state/encounters";
import { view } from "../../state/view";
import { encounter } from "../combat/currentEncounter";
import { flashedMarks } from "../ruleMarks/temporaryMarks";

/** What happens within this time is one action, and is shown together. */
const GROUPING_MS = 3500;
const IDLE_MS = 9000;

/** The points of recent activity, in cells. It is empty when nothing has happened for a while. */
const [activePoints, setActivePoints] = createSignal<Point[]>([]);

export { activePoints };

const hasVisiblyChanged = (was: TokenView, now: TokenView) =>
  was.x !== now.x ||
  was.y !== now.y ||
  was.hidden !== now.hidden ||
  was.bars.some((bar, index) => bar.value !== now.bars[index]?.value);

const tokenPoints = (id: string | null): Point[] => tokens.value.filter((token) => token.id === id);

function anchorPoints(anchor: Anchor | null): Point[] {
  if (!anchor) return [];
  const { x, y, token } = anchor;
  return x === null || y === null ? tokenPoints(token) : [{ x, y }];
}

/** Keeps `activePoints` up to date as tokens change, turns begin and marks appear. */
export function trackActivity(): void {
  let recent: { time: number; points: Point[] }[] = [];
  let timer = 0;
  function clear(): void {
    recent = [];
    setActivePoints([]);
  }
  function record(points: Point[]): void {
    if (!points.length) return;
    const time = performance.now();
    recent = [...recent.filter((activity) => activity.time > time - GROUPING_MS), { time, points }];
    setActivePoints(recent.flatMap((activity) => activity.points));
    clearTimeout(timer);
    timer = setTimeout(clear, IDLE_MS);
  }
  /** `find` is given each change within a scene. A new scene is first shown whole. */
  function onChange<Value>(read: () => Value, find: (now: Value, was: Value) => Point[]): void {
    let last: { scene: string | null; value: Value } | undefined;
    effect(() => {
      const [was, now] = [last, { scene: sceneId.value, value: read() }];
      last = now;
      if (was?.scene !== now.scene) clear();
      else untracked(() => record(find(now.value, was.value)));
    });
  }

  onChange(
    () => view.tokens.value,
    (_, before) =>
      tokens.value.flatMap((now) => {
        const was = before[now.id];
        return was ? (hasVisiblyChanged(was, now) ? [was, now] : []) : [now];
      }),
  );
  onChange(
    () => currentTurnTokenIds.value,
    (now, was) => [...now].filter((id) => !was.has(id)).flatMap(tokenPoints),
  );
  onChange(
    () => [...flashedMarks.value, ...(encounter.value?.marks ?? [])],
    (now, was) => {
      const known = new Set(was.map((mark) => JSON.stringify(mark)));
      const added = now.filter((mark) => !known.has(JSON.stringify(mark)));
      return added.flatMap(({ at, to }) => [...anchorPoints(at), ...anchorPoints(to)]);
    },
  );
}
