/** The lines of a sheet: skills, weapons, gear. */
import { LibraryBig, Plus, Trash2 } from "lucide";
import { t } from "../i18n";
import { say, w } from "../i18n/words";
import { hasLibrary, keepItem } from "../library/shelves";
import type { ActorView, ItemKind, ItemView } from "../net/protocol";
import { Fields, isActive, shown, type Values, withDefaults } from "../rules/Control";
import { begin } from "../rules/offers";
import { command } from "../state/session";
import { Button } from "../ui/Button";
import { FormDialog, openDialog, useClose } from "../ui/Dialog";
import { Select, TextField, useDraft } from "../ui/fields";
import { GLYPHS } from "../ui/glyphs";
import { attempt } from "../ui/toasts";
import { actionsOf, mayEdit, subjectOf } from "./rights";

interface Props {
  actor: ActorView;
  kind: ItemKind;
}

function ItemDialog({ actor, kind, item }: Props & { item?: ItemView }) {
  const about = useDraft({ name: item?.name ?? "", preset: "" });
  const { values, set, changes } = useDraft(withDefaults(kind.fields, item?.values));
  const close = useClose();
  function save(): unknown {
    const fields = { actor: actor.id, name: about.values.name, values: changes() as Values };
    return item
      ? command("item.update", { ...fields, id: item.id })
      : command("item.add", { ...fields, kind: kind.key });
  }
  function choose(preset: string): void {
    about.set({ preset, name: preset ? w(`preset.${preset}`) : "" });
    set(withDefaults(kind.fields, kind.presets[preset]));
  }
  const remove = async (id: string) => {
    await attempt(command("item.remove", { actor: actor.id, id }));
    close();
  };
  /** As the dialog shows it, so what was typed is saved first. */
  async function shelve({ id }: ItemView): Promise<void> {
    const { name } = about.values;
    if (name !== item?.name || Object.keys(changes()).length) await save();
    await keepItem(actor, id, name);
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
            <Button icon={Trash2} label={t("delete")} onClick={() => remove(item.id)} />
            {hasLibrary() && (
              <Button
                icon={LibraryBig}
                label={t("library.save")}
                onClick={() => attempt(shelve(item))}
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
          value={about.values.preset}
          onChange={choose}
          options={[{ value: "", label: "–" }, ...presets]}
        />
      )}
      <TextField label={t("field.name")} autofocus {...about.bind("name")} />
      <Fields
        fields={kind.fields.filter((field) => mayEdit(actor, field))}
        values={values}
        onChange={set}
        holder={actor}
      />
    </FormDialog>
  );
}

/** Its values in a few words. What is off, empty or its very name is left out. */
function summary(actor: ActorView, kind: ItemKind, item: ItemView): string {
  const stored = kind.fields.flatMap((field) => {
    const value = item.values[field.key] ?? null;
    const blank = value === null || value === "" || value === false;
    if (blank || !isActive(field, item.values)) return [];
    const text = shown(field, value, actor);
    if (field.type === "choice" && text === item.name) return [];
    // A switch goes without saying when it shows a field: limited ammunition, say.
    const implied = kind.fields.some(
      (one) => one.when?.[0] === field.key && isActive(one, item.values),
    );
    if (value === true) return implied ? [] : w(field.label);
    return ["choice", "notes"].includes(field.type) ? text : `${w(field.label)}\u00a0${text}`;
  });
  return stored.join(" · ");
}

function Line({ actor, kind, item }: Props & { item: ItemView }) {
  const about = (
    <span class="about">
      <strong>{item.name}</strong>
      <small>{summary(actor, kind, item)}</small>
    </span>
  );
  const edit = () => openDialog(<ItemDialog actor={actor} kind={kind} item={item} />);
  return (
    <li>
      {mayEdit(actor, kind) ? (
        <button
          type="button"
          class="entry"
          title={t("editNamed", { name: item.name })}
          onClick={edit}
        >
          {about}
        </button>
      ) : (
        <div class="entry">{about}</div>
      )}
      {kind.derived.map((key) => (
        <span key={key} class="figure">
          <small>{w(`field.${key}`)}</small>
          <b>{say(item.derived[key] ?? "")}</b>
        </span>
      ))}
      {actionsOf(actor)
        .filter((action) => action.item === kind.key)
        .map(({ key, glyph }) => (
          <Button
            key={key}
            icon={GLYPHS[glyph]}
            label={`${w(`action.${key}`)} · ${item.name}`}
            onClick={() => begin({ ...subjectOf(actor), action: key, item: item.id })}
          />
        ))}
    </li>
  );
}

export function Items({ actor, kind }: Props) {
  return (
    <>
      <ul class="entries">
        {actor.items
          .filter((item) => item.kind === kind.key)
          .map((item) => (
            <Line key={item.id} actor={actor} kind={kind} item={item} />
          ))}
      </ul>
      {mayEdit(actor, kind) && (
        <Button
          icon={Plus}
          look="quiet"
          onClick={() => openDialog(<ItemDialog actor={actor} kind={kind} />)}
        >
          {w(`item.${kind.key}.add`)}
        </Button>
      )}
    </>
  );
}
