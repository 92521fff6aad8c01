/** Lists a sheet's items of one kind, such as skills, weapons or gear. */

import { Plus } from "lucide";
import { t } from "../../i18n";
import { say, w } from "../../i18n/ruleSystemText";
import type { ActorView, ItemKind, ItemView } from "../../net/protocol";
import { Button } from "../../ui/Button";
import { openDialog } from "../../ui/Dialog";
import { EntryText } from "../../ui/listEntries";
import { GLYPHS } from "../../ui/ruleSystemIcons";
import { formatFieldValue, isFieldActive } from "../ruleFields/fieldValues";
import { beginAction } from "../ruleForms/availableActions";
import { ItemDialog } from "./ItemDialog";
import { mayEdit, sheetActions, situationOf } from "./permissions";

interface Props {
  actor: ActorView;
  kind: ItemKind;
}

/**
 * Writes an item's values in a few words, leaving out those that are off, empty or its own name.
 */
function itemDetails(actor: ActorView, kind: ItemKind, item: ItemView): string[] {
  return kind.fields.flatMap((field) => {
    const value = item.values[field.key] ?? null;
    const blank = value === null || value === "" || value === false;
    if (blank || !isFieldActive(field, item.values)) return [];
    const text = formatFieldValue(field, value, actor);
    if (field.type === "choice" && [item.name, "–"].includes(text)) return [];
    // A switch is left out when a field that depends on it is shown, as with limited ammunition.
    const implied = kind.fields.some(
      (other) => other.when?.[0] === field.key && isFieldActive(other, item.values),
    );
    if (value === true) return implied ? [] : w(field.label);
    return ["choice", "notes"].includes(field.type) ? text : `${w(field.label)}\u00a0${text}`;
  });
}

function ItemRow({ actor, kind, item }: Props & { item: ItemView }) {
  const about = <EntryText name={item.name} details={itemDetails(actor, kind, item)} />;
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
      {sheetActions(actor)
        .filter((action) => action.item === kind.key)
        .map(({ key, glyph }) => (
          <Button
            once
            key={key}
            icon={GLYPHS[glyph]}
            label={`${w(`action.${key}`)} · ${item.name}`}
            onClick={() => beginAction({ ...situationOf(actor), action: key, item: item.id })}
          />
        ))}
    </li>
  );
}

export function ItemList({ actor, kind }: Props) {
  return (
    <>
      <ul class="entries">
        {actor.items
          .filter((item) => item.kind === kind.key)
          .map((item) => (
            <ItemRow key={item.id} actor={actor} kind={kind} item={item} />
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
