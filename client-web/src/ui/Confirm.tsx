/** A dialog that asks to confirm a destructive action. */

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
