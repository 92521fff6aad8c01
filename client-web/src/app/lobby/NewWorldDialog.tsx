/** The dialog that asks for a new world's name and rule system. */

import { language, t } from "../../i18n";
import type { NewWorld, SystemInfo } from "../../net/protocol";
import { FormDialog } from "../../ui/Dialog";
import { Select, TextField, useDraft } from "../../ui/formFields";

const ANY_GAME = "generic";

export function NewWorldDialog(props: {
  systems: SystemInfo[];
  run: (world: NewWorld) => unknown;
}) {
  const { values, bind } = useDraft({ name: "", system: ANY_GAME });
  const options = props.systems
    .toSorted((a, b) => Number(b.id === ANY_GAME) - Number(a.id === ANY_GAME))
    .map(({ id, name }) => ({
      value: id,
      label: name[language.value] ?? id,
    }));
  return (
    <FormDialog title={t("lobby.new")} action={t("create")} run={() => props.run(values)}>
      <TextField label={t("field.name")} autofocus {...bind("name")} />
      <Select label={t("field.system")} options={options} {...bind("system")} />
      <small>{props.systems.find(({ id }) => id === values.system)?.about[language.value]}</small>
    </FormDialog>
  );
}
