/** Which handles a sheet offers. The server decides what is really allowed. */
import type { ActionKind, ActorView, FieldView, ItemKind, Situation } from "../../net/protocol";
import { manifest } from "../../state/ruleSystem";
import { movableSelection } from "../../state/selection";
import { isGm } from "../../state/session";
import { controlsSeat } from "../../state/teams";

export const mayEdit = (actor: ActorView, part: FieldView | ItemKind) =>
  controlsSeat(actor.owner) && (isGm.value || !part.gm_only);

export const actionsOf = (actor: ActorView): ActionKind[] =>
  manifest.value?.actions.filter(
    (one) =>
      one.sheets.includes(actor.kind) && controlsSeat(actor.owner) && (isGm.value || !one.gm_only),
  ) ?? [];

/** Of an actor's several tokens, the selected one acts. */
export function subjectOf(actor: ActorView): Situation {
  const token = movableSelection.value.find((one) => one.actor === actor.id);
  return token ? { tokens: [token.id] } : { actor: actor.id };
}
