/** Giving a newly invited player their character and their token. */

import { compareNames } from "../../i18n";
import { viewCentre } from "../../map/camera";
import { type CommandCall, sendAll } from "../../net/commandBatches";
import type { ActorView, Point, SceneView, SeatInfo } from "../../net/protocol";
import { Refusal } from "../../net/refusal";
import { scene } from "../../state/currentScene";
import { manifest } from "../../state/ruleSystem";
import { view } from "../../state/view";
import { placeToken } from "../tokens/editing";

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
    (on.id === scene.value?.id ? viewCentre() : { x: on.width / 2, y: on.height / 2 });
  return { x, y };
}

/** A sheet put on the map before it had a player went there as a copy, which goes with it. */
const copiesOf = (actor: ActorView) =>
  Object.values(view.actors.value).filter(
    (other) =>
      other.token && !other.owner && other.kind === actor.kind && other.name === actor.name,
  );

function handOver(actor: ActorView, { id: owner, colour }: SeatInfo): CommandCall {
  const sharing = actor.sharing === "all" ? "all" : "team";
  return { name: "actor.update", args: { id: actor.id, owner, colour, sharing } };
}

/** In one entry, with a token on `arrival` if there is one and they would have none there. */
export async function assignCharacter(
  seat: SeatInfo,
  part: Part,
  arrival: SceneView | null,
): Promise<void> {
  const { id: owner, name } = seat;
  if (!part)
    return void (arrival && (await placeToken(arrival, entrance(arrival), { name, owner })));
  const place = arrival && { scene: arrival.id, ...entrance(arrival) };
  if ("kind" in part) {
    await sendAll([
      { name: "actor.create", args: { ...part, name, owner } },
      place && { name: "actor.place", args: { ...place, id: "" }, id_from: 0 },
    ]);
    return;
  }
  const actor = view.actors.value[part.actor];
  if (!actor) throw new Refusal("actor_not_found");
  const sheets = [actor, ...copiesOf(actor)].map(({ id }) => id);
  const placed = arrival && tokensOn(arrival).some((token) => sheets.includes(token.actor ?? ""));
  await sendAll([
    handOver(actor, seat),
    place && !placed && { name: "actor.place", args: { ...place, id: actor.id } },
  ]);
}
