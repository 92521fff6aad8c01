/** The dialog that asks for a new world's name and rule system. */

import { language, t } from "../../i18n";
import type { NewWorld } from "../../net/protocol";
import { FormDialog, openDialog } from "../../ui/Dialog";
import { Select, TextField, useDraft } from "../../ui/formFields";
import { systems } from "./worldList";

const ANY_GAME = "generic";

type Create = (world: NewWorld) => unknown;

export const askNewWorld = (run: Create) => openDialog(<NewWorldDialog run={run} />);

function NewWorldDialog({ run }: { run: Create }) {
  const { values, bind } = useDraft({ name: "", system: ANY_GAME });
  const options = systems.value
    .toSorted((a, b) => Number(b.id === ANY_GAME) - Number(a.id === ANY_GAME))
    .map(({ id, name }) => ({ value: id, label: name[language.value] ?? id }));
  return (
    <FormDialog title={t("lobby.new")} action={t("create")} run={() => run(values)}>
      <TextField label={t("field.name")} autofocus {...bind("name")} />
      <Select label={t("field.system")} options={options} {...bind("system")} />
      <small>{systems.value.find(({ id }) => id === values.system)?.about[language.value]}</small>
    </FormDialog>
  );
}
