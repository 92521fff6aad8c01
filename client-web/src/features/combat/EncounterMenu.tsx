/** The menu with which the GM acts on an encounter as a whole. */

import { ChevronsRight, Dices, Ellipsis, Flag, Trash2 } from "lucide";
import { t } from "../../i18n";
import type { EncounterKind, EncounterView } from "../../net/protocol";
import { command } from "../../net/server";
import { confirmAction } from "../../ui/Confirm";
import { MenuButton, menuItems } from "../../ui/Menu";
import { attempt } from "../../ui/toasts";
import { offersFor } from "../ruleForms/availableActions";
import { hasTurnOrder } from "./currentEncounter";

export function EncounterMenu({ shown, kind }: { shown: EncounterView; kind: EncounterKind }) {
  const { id, turn, ended, round } = shown;
  const confirmed = (name: "encounter.end" | "encounter.delete") => () =>
    confirmAction({
      title: t(name),
      text: t(`${name}Warning`),
      action: t(name),
      run: () => command(name, { id }),
    });
  const running = round > 0 && !ended;
  const actions = menuItems(
    !ended &&
      kind.initiative && {
        icon: Dices,
        label: t("encounter.roll"),
        run: () => attempt(command("encounter.roll", { id })),
      },
    running &&
      turn !== null &&
      hasTurnOrder(shown) && {
        icon: ChevronsRight,
        label: t("encounter.skip"),
        run: () => attempt(command("encounter.next", { id, turn, whole_phase: true })),
      },
    running && { icon: Flag, label: t("encounter.end"), run: confirmed("encounter.end") },
    {
      icon: Trash2,
      label: t("encounter.delete"),
      run: running
        ? confirmed("encounter.delete")
        : () => attempt(command("encounter.delete", { id })),
    },
  );
  const withOffers = async () => [...(await offersFor({ encounter: id })), ...actions];
  return <MenuButton icon={Ellipsis} label={t("encounter.menu")} actions={withOffers} />;
}
