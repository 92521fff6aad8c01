/** The dialog that adds an item to a sheet, or changes one. */

import { LibraryBig, Trash2 } from "lucide";
import { t } from "../../i18n";
import { w } from "../../i18n/ruleSystemText";
import type { ActorView, ItemKind, ItemView } from "../../net/protocol";
import { command } from "../../net/server";
import { Button } from "../../ui/Button";
import { FormDialog, useClose } from "../../ui/Dialog";
import { Select, TextField, useDraft } from "../../ui/formFields";
import { attempt } from "../../ui/toasts";
import { hasLibrary, saveItemToLibrary } from "../library/contents";
import { FieldList } from "../ruleFields/FieldList";
import { type FieldValues, withDefaults } from "../ruleFields/fieldValues";
import { mayEdit } from "./permissions";

interface Props {
  actor: ActorView;
  kind: ItemKind;
  item?: ItemView;
}

export function ItemDialog({ actor, kind, item }: Props) {
  const nameDraft = useDraft(
    { name: item?.name ?? "", preset: "" },
    `${actor.id}.${item?.id ?? kind.key}`,
  );
  // A new item's bars are left empty, for the server to fill.
  const empty = Object.fromEntries(
    kind.fields.filter(({ bar }) => bar).map(({ key }) => [key, null]),
  );
  const { values, set, changes } = useDraft(withDefaults(kind.fields, item?.values ?? empty));
  const close = useClose();
  function save(): unknown {
    const fields = {
      actor: actor.id,
      name: nameDraft.values.name,
      values: changes() as FieldValues,
    };
    return item
      ? command("item.update", { ...fields, id: item.id })
      : command("item.add", { ...fields, kind: kind.key });
  }
  function choose(preset: string): void {
    nameDraft.set({ preset, name: preset ? w(`preset.${preset}`) : "" });
    set(withDefaults(kind.fields, { ...empty, ...kind.presets[preset] }));
  }
  const remove = async (id: string) => {
    await attempt(command("item.remove", { actor: actor.id, id }));
    close();
  };
  /** Saves the item to the library as the dialog shows it, so what was typed is saved first. */
  async function saveToLibrary({ id }: ItemView): Promise<void> {
    const { name } = nameDraft.values;
    if (name !== item?.name || Object.keys(changes()).length) await save();
    await saveItemToLibrary(actor, id, name);
    close();
  }
  const presets = Object.keys(kind.presets).map((value) => ({
    value,
    label: w(`preset.${value}`),
  }));
  return (
    <FormDialog
      title={item?.name ?? w(`item.${kind.key}.add`)}
      action={t(item ? "save" : "add")}
      aside={
        item && (
          <>
            <Button once icon={Trash2} label={t("delete")} onClick={() => remove(item.id)} />
            {hasLibrary() && (
              <Button
                icon={LibraryBig}
                label={t("library.save")}
                onClick={() => attempt(saveToLibrary(item))}
              />
            )}
          </>
        )
      }
      run={save}
    >
      {!item && presets.length > 0 && (
        <Select
          label={t("item.preset")}
          value={nameDraft.values.preset}
          onChange={choose}
          options={[{ value: "", label: "–" }, ...presets]}
        />
      )}
      <TextField label={t("field.name")} autofocus {...nameDraft.bind("name")} />
      <FieldList
        fields={kind.fields.filter((field) => mayEdit(actor, field))}
        values={values}
        onChange={set}
        holder={actor}
      />
    </FormDialog>
  );
}
