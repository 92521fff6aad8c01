/** What follows the pointer in the wall tool. */

import { altHeld } from "../../map/keyboard";
import { Line, Ring } from "../../map/toolPreview";
import { cursor } from "../../state/ownGestures";
import { chain, drawing, nextCorner, sketched } from "./editing";
import { endAt, endsOf, KINDS } from "./kindsAndHitTests";

export function WallPreview() {
  const [at, kind, last] = [cursor.value, drawing.value, chain.value.at(-1)];
  const aim = at && (kind ? nextCorner(at, altHeld.value) : !sketched.value.length && endAt(at));
  return (
    <g style={{ color: kind ? KINDS[kind].colour : undefined }}>
      {sketched.value.map((segment, place) => (
        <Line key={place} points={endsOf(segment)} />
      ))}
      {last && aim && <Line points={[last, aim]} />}
      {last && <Ring at={last} radius={6} look="dot" />}
      {aim && <Ring at={aim} radius={7} look="dot" />}
    </g>
  );
}
