/** The button that selects troops while their commander is asked for orders, for small screens. */

import { t } from "../../i18n";
import type { PromptView, TokenView } from "../../net/protocol";
import { combatantsOf, sideOf } from "../../state/encounters";
import { manifest } from "../../state/ruleSystem";
import { selectedIds, selectTokens } from "../../state/selection";
import { view } from "../../state/view";
import { Button } from "../../ui/Button";
import { coarsePointer } from "../../ui/mediaQueries";
import { usePicker } from "./tokenPicker";

/** Lists the tokens to which whoever is asked can now give one order together. */
export function troopsUnder(prompt: PromptView): string[] {
  const fight = view.encounters.value[prompt.encounter ?? ""];
  const asked = view.actors.value[prompt.actor ?? ""];
  const ordering = manifest.value?.actions.some(
    ({ many, encounter, phases }) =>
      many && encounter === fight?.kind && phases.includes(fight.phase ?? ""),
  );
  if (!fight || !asked || !ordering) return [];
  return combatantsOf(fight.id)
    .filter(({ mine, out, team }) => mine && !out && team === sideOf(asked))
    .map(({ token }) => token);
}

export function SelectTroopsButton({ troops }: { troops: string[] }) {
  const all = troops.every((id) => selectedIds.value.has(id));
  // A finger has no Shift key and draws no box, so each tap adds a troop or takes it out.
  function toggle({ id }: TokenView): boolean {
    if (!troops.includes(id)) return false;
    selectTokens(troops.filter((troop) => selectedIds.value.has(troop) !== (troop === id)));
    return true;
  }
  usePicker(coarsePointer.matches ? toggle : undefined);
  return (
    <Button look="quiet" onClick={() => selectTokens(all ? [] : troops)}>
      {all ? t("prompt.noTroop") : t("prompt.allTroops", { count: troops.length })}
    </Button>
  );
}
