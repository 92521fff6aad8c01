/**
 * Works out which fields and actions a sheet offers this person. The server decides what is
 * allowed.
 */
import type { ActionKind, ActorView, FieldView, ItemKind, Situation } from "../../net/protocol";
import { manifest } from "../../state/ruleSystem";
import { movableSelection } from "../../state/selection";
import { isGm } from "../../state/session";
import { controlsSeat } from "../../state/teams";

export const mayEdit = (actor: ActorView, part: FieldView | ItemKind) =>
  controlsSeat(actor.owner) && (isGm.value || !part.gm_only);

export const sheetActions = (actor: ActorView): ActionKind[] =>
  manifest.value?.actions.filter(
    (action) =>
      action.sheets.includes(actor.kind) &&
      controlsSeat(actor.owner) &&
      (isGm.value || !action.gm_only),
  ) ?? [];

/** Says who takes a sheet's action: the actor's selected token, or else the actor. */
export function situationOf(actor: ActorView): Situation {
  const token = movableSelection.value.find((candidate) => candidate.actor === actor.id);
  return token ? { tokens: [token.id] } : { actor: actor.id };
}
