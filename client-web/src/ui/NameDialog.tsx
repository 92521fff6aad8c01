/** A dialog that asks for a name. */

import { t } from "../i18n";
import { FormDialog, openDialog } from "./Dialog";
import { TextField, useDraft } from "./formFields";

interface Props {
  title: string;
  action: string;
  name?: string;
  run: (name: string) => unknown;
}

/** Opens the dialog that renames something. */
export function askNewName(name: string, run: Props["run"]): void {
  openDialog(
    <NameDialog title={t("renameNamed", { name })} action={t("save")} name={name} run={run} />,
  );
}

export function NameDialog({ name = "", run, ...frame }: Props) {
  const { values, bind } = useDraft({ name });
  return (
    <FormDialog {...frame} run={() => run(values.name)}>
      <TextField label={t("field.name")} autofocus {...bind("name")} />
    </FormDialog>
  );
}
