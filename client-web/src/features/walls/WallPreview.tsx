/** What follows the pointer in the wall tool. */

import { altHeld } from "../../map/keyboard";
import { PreviewCircle, PreviewLine } from "../../map/toolPreview";
import { cursor } from "../../state/ownGestures";
import { chain, drawnKind, nextCorner, unconfirmedWalls } from "./editing";
import { endsOf, WALL_KINDS, wallEndAt } from "./kindsAndHitTests";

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
      {last && <PreviewCircle at={last} radius={6} look="dot" />}
      {aim && <PreviewCircle at={aim} radius={7} look="dot" />}
    </g>
  );
}
