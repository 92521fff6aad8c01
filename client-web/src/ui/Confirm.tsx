/** A dialog that asks to confirm a destructive action. */

import { t } from "../i18n";
import { FormDialog, openDialog } from "./Dialog";

interface Confirmation {
  title: string;
  text: string;
  action: string;
  run: () => unknown;
}

export function confirmAction({ text, ...question }: Confirmation): void {
  openDialog(
    <FormDialog {...question} danger>
      <p>{text}</p>
    </FormDialog>,
  );
}

/** Asks before deleting the thing of that name. `text` says what goes with it. */
export const confirmDeletion = (name: string, text: string, run: Confirmation["run"]) =>
  confirmAction({ title: t("deleteNamed", { name }), text, action: t("delete"), run });
