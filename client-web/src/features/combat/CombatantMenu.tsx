/** Builds the menu with which the GM changes or removes combatants. */

import { Eye, EyeOff, Group, ListOrdered, Play, Skull, Undo2, Ungroup, UserMinus } from "lucide";
import { formatList, t } from "../../i18n";
import type { CombatantsUpdate, CombatantView, EncounterView } from "../../net/protocol";
import { command } from "../../net/server";
import { combatantsOf } from "../../state/encounters";
import { selectedIds } from "../../state/selection";
import { view } from "../../state/view";
import { FormDialog, openDialog } from "../../ui/Dialog";
import { NumberField, useDraft } from "../../ui/formFields";
import { type MenuItem, menuItems } from "../../ui/Menu";
import { NameDialog } from "../../ui/NameDialog";
import { attempt } from "../../ui/toasts";
import { hasTurnOrder } from "./currentEncounter";

function InitiativeDialog(props: {
  names: string[];
  value: number;
  run: (value: number) => unknown;
}) {
  const { values, bind } = useDraft({ value: props.value }, `initiative ${props.names}`);
  return (
    <FormDialog
      title={formatList(props.names)}
      action={t("save")}
      run={() => props.run(values.value)}
    >
      <NumberField label={t("field.initiative")} autofocus {...bind("value")} />
    </FormDialog>
  );
}

/** Lists the menu entries for a combatant, or for all those selected if it is among them. */
export function combatantActions(combatant: CombatantView, encounter: EncounterView): MenuItem[] {
  const picked = combatantsOf(encounter.id).filter(({ token }) => selectedIds.value.has(token));
  const chosen = picked.includes(combatant) ? picked : [combatant];
  const ids = chosen.map(({ id }) => id);
  const update = (fields: Omit<CombatantsUpdate, "ids">) =>
    command("combatants.update", { ids, ...fields });
  const ranked = hasTurnOrder(encounter);
  const group = () =>
    openDialog(
      <NameDialog
        title={t("combatant.group", { count: ids.length })}
        action={t("save")}
        run={(group) => update({ group })}
      />,
    );
  return menuItems(
    ranked &&
      encounter.round > 0 &&
      !combatant.out && {
        icon: Play,
        label: t("combatant.call"),
        run: () => attempt(command("combatant.call", { id: combatant.id })),
      },
    ranked && {
      icon: ListOrdered,
      label: t("combatant.initiative"),
      run: () =>
        openDialog(
          <InitiativeDialog
            names={chosen.flatMap(({ token }) => view.tokens.value[token]?.name ?? [])}
            value={combatant.initiative ?? 0}
            run={(initiative) => update({ initiative })}
          />,
        ),
    },
    ranked && { icon: Group, label: t("combatant.group", { count: ids.length }), run: group },
    combatant.group !== null && {
      icon: Ungroup,
      label: t("combatant.ungroup"),
      run: () => attempt(update({ group: null })),
    },
    {
      icon: combatant.hidden ? Eye : EyeOff,
      label: t(combatant.hidden ? "combatant.reveal" : "combatant.hide"),
      run: () => attempt(update({ hidden: !combatant.hidden })),
    },
    {
      icon: combatant.out ? Undo2 : Skull,
      label: t(combatant.out ? "combatant.back" : "combatant.out"),
      run: () => attempt(update({ out: !combatant.out })),
    },
    {
      icon: UserMinus,
      label: t("combatant.remove"),
      run: () => attempt(command("combatants.remove", { ids })),
    },
  );
}
