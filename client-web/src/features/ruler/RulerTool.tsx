/** The map tool that measures distances, and its bar of options. */

import { useSignalEffect } from "@preact/signals";
import { Eraser, EyeOff, Ruler, Undo2 } from "lucide";
import { centreOf } from "../../geometry/grid";
import { distance } from "../../geometry/points";
import { t } from "../../i18n";
import { toCells, zoom } from "../../map/camera";
import type { Point } from "../../net/protocol";
import { scene, sceneId } from "../../state/currentScene";
import type { Drag, MapTool } from "../../state/kit";
import { cursor, ruler, rulerPrivate, setRulerPrivate, showRuler } from "../../state/ownGestures";
import { Button } from "../../ui/Button";
import { formatPathLength } from "./lengthText";
import { extendPath, isSamePoint, WaypointPath } from "./waypoints";

const GRIP_PIXELS = 20;

/** The points that are set. After a click, one more follows the mouse. */
let points: Point[] = [];
let following = false;

function show(path: Point[], follow = false): void {
  [points, following] = [path, follow && path.length > 0];
  showRuler(path);
}

const clear = () => show([]);
const takeBack = () => show(points.slice(0, -1), following);

const snapToCentre = (at: Point, event?: PointerEvent) =>
  event?.altKey || !scene.value ? at : centreOf(at, scene.value);

/** Starts a drag that adds a leg from the ruler's end, or starts a new ruler from anywhere else. */
function measureDrag(from: Point, pressed: PointerEvent): Drag {
  const [start, last] = [snapToCentre(from, pressed), points.at(-1)];
  const goesOn =
    last && (isSamePoint(last, start) || distance(last, from) * zoom.value < GRIP_PIXELS);
  const waypoints = new WaypointPath(goesOn ? points : [start]);
  show(goesOn ? points : []);
  return {
    move: (to, event) => waypoints.moveEnd(snapToCentre(toCells(to), event), event),
    end: () => show(waypoints.path.reduce(extendPath, [])),
    clear() {
      waypoints.stop();
      show(points);
    },
  };
}

function Options() {
  useSignalEffect(() => {
    void sceneId.value;
    return clear;
  });
  useSignalEffect(() => {
    const at = cursor.value;
    if (following) showRuler(at ? extendPath(points, snapToCentre(at)) : points);
  });
  const path = ruler.value;
  return (
    <>
      <p class="reading" role="status">
        {path.length > 1 && scene.value ? (
          <b>{formatPathLength(path, scene.value)}</b>
        ) : (
          t("ruler.hint")
        )}
      </p>
      <Button icon={Undo2} label={t("ruler.back")} disabled={!path.length} onClick={takeBack} />
      <Button icon={Eraser} label={t("ruler.clear")} disabled={!path.length} onClick={clear} />
      <Button
        icon={EyeOff}
        label={t("ruler.kept")}
        pressed={rulerPrivate.value}
        onClick={() => setRulerPrivate(!rulerPrivate.value)}
      />
    </>
  );
}

export const rulerTool: MapTool = {
  name: "ruler",
  icon: Ruler,
  label: "ruler.title",
  shortcut: "m",
  drag: measureDrag,
  click: (at, event) =>
    show(extendPath(points, snapToCentre(at, event)), event.pointerType === "mouse"),
  doubleClick: () => show(points),
  rightClick() {
    const had = points.length > 0;
    takeBack();
    return had;
  },
  key({ key }) {
    if (key !== "Escape" || !ruler.value.length) return false;
    clear();
    return true;
  },
  Options,
};
