/** The lines of a sheet: skills, weapons, gear. */

import { Plus } from "lucide";
import { t } from "../../i18n";
import { say, w } from "../../i18n/ruleSystemText";
import type { ActorView, ItemKind, ItemView } from "../../net/protocol";
import { Button } from "../../ui/Button";
import { openDialog } from "../../ui/Dialog";
import { GLYPHS } from "../../ui/ruleSystemIcons";
import { isActive, shown } from "../ruleFields/fieldValues";
import { begin } from "../ruleForms/availableActions";
import { ItemDialog } from "./ItemDialog";
import { actionsOf, mayEdit, subjectOf } from "./permissions";

interface Props {
  actor: ActorView;
  kind: ItemKind;
}

/** Its values in a few words. What is off, empty or its very name is left out. */
function summary(actor: ActorView, kind: ItemKind, item: ItemView): string {
  const stored = kind.fields.flatMap((field) => {
    const value = item.values[field.key] ?? null;
    const blank = value === null || value === "" || value === false;
    if (blank || !isActive(field, item.values)) return [];
    const text = shown(field, value, actor);
    if (field.type === "choice" && [item.name, "–"].includes(text)) return [];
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
            once
            key={key}
            icon={GLYPHS[glyph]}
            label={`${w(`action.${key}`)} · ${item.name}`}
            onClick={() => begin({ ...subjectOf(actor), action: key, item: item.id })}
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
