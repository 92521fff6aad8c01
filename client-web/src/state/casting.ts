/** Giving a newly invited player their character and their token. */
import { compareNames } from "../i18n";
import { middle } from "../map/camera";
import type { ActorView, Point, SceneView, SeatInfo } from "../net/protocol";
import { scene } from "./desk";
import { command } from "./session";
import { manifest } from "./system";
import { placeToken } from "./tokens";
import { view } from "./view";

/** A sheet that is there already, the kind of a new one, or none. */
export type Part = { actor: string } | { kind: string } | null;

export const playableKinds = () => manifest.value?.sheets.filter((one) => one.for_players) ?? [];

export const unplayed = () =>
  Object.values(view.actors.value)
    .filter(({ owner, token }) => !owner && !token)
    .filter(({ kind }) => playableKinds().some(({ key }) => key === kind))
    .sort((a, b) => compareNames(a.name, b.name));

const tokensOn = ({ id }: SceneView) =>
  Object.values(view.tokens.value).filter((token) => token.scene === id);

/** Beside the other players, so that a newcomer does not light up a room that they have not found. */
function entrance(on: SceneView): Point {
  const { x, y } =
    tokensOn(on).find(({ owner }) => owner) ??
    (on.id === scene.value?.id ? middle() : { x: on.width / 2, y: on.height / 2 });
  return { x, y };
}

const contents = ({ values, items, notes, gm_notes }: ActorView) =>
  JSON.stringify([values, items, notes, gm_notes]);

/** A sheet put on the map before it had a player went there as a copy, which must not stay an NPC. */
async function reclaimCopies(actor: ActorView, owner: string): Promise<void> {
  const copies = Object.values(view.actors.value).filter(
    (one) => one.token && !one.owner && one.kind === actor.kind && one.name === actor.name,
  );
  for (const copy of copies) {
    const id = copy.token ?? "";
    const { colour, sharing } = view.actors.value[actor.id] ?? actor;
    // One that was changed on the map stays a copy, so that nothing written on it is lost.
    if (contents(copy) !== contents(actor))
      await command("actor.update", { id: copy.id, owner, colour, sharing });
    else await command("token.update", { id, actor: actor.id, linked: true, colour });
  }
}

async function handOver(id: string, { id: owner, colour }: SeatInfo): Promise<void> {
  const actor = view.actors.value[id];
  const sharing = actor?.sharing === "all" ? "all" : "team";
  await command("actor.update", { id, owner, sharing, colour });
  if (actor) await reclaimCopies(actor, owner);
}

/** With a token on `arrival`, if there is one and they have none there by then. */
export async function cast(seat: SeatInfo, part: Part, arrival: SceneView | null) {
  const { id: owner, name } = seat;
  let id = part && "actor" in part ? part.actor : null;
  if (id) await handOver(id, seat);
  if (part && "kind" in part) id = (await command("actor.create", { ...part, name, owner })).id;
  if (!arrival || tokensOn(arrival).some((token) => token.owner === owner)) return;
  if (id) await command("actor.place", { id, scene: arrival.id, ...entrance(arrival) });
  else await placeToken(arrival, entrance(arrival), { name, owner });
}
