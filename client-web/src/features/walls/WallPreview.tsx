/** What follows the pointer in the wall tool. */

import { overlayCircle, overlayPoints } from "../../map/CameraOverlay";
import { altHeld } from "../../map/keyboard";
import type { Point } from "../../net/protocol";
import { cursor } from "../../state/ownGestures";
import { chain, drawnKind, nextCorner, unconfirmedWalls } from "./editing";
import { endsOf, WALL_KINDS, wallEndAt } from "./kindsAndHitTests";

function PreviewLine({ points }: { points: Point[] }) {
  return (
    <>
      <polyline class="casing" points={overlayPoints(points)} />
      <polyline class="line" points={overlayPoints(points)} />
    </>
  );
}

export function WallPreview() {
  const [at, kind, last] = [cursor.value, drawnKind.value, chain.value.at(-1)];
  const aim =
    at && (kind ? nextCorner(at, altHeld.value) : !unconfirmedWalls.value.length && wallEndAt(at));
  return (
    <g style={{ color: kind ? WALL_KINDS[kind].colour : undefined }}>
      {unconfirmedWalls.value.map((segment, index) => (
        <PreviewLine key={index} points={endsOf(segment)} />
      ))}
      {last && aim && <PreviewLine points={[last, aim]} />}
      {last && overlayCircle(last, 6, "dot")}
      {aim && overlayCircle(aim, 7, "dot")}
    </g>
  );
}
