/** One box of a sheet: its values, its items and its buttons. */

import { t } from "../../i18n";
import { hintFor, say, w } from "../../i18n/ruleSystemText";
import type { ActionKind, ActorView, Group, Offer, SheetKind } from "../../net/protocol";
import { command } from "../../net/server";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { GLYPHS } from "../../ui/ruleSystemIcons";
import { attempt } from "../../ui/toasts";
import { FieldControl } from "../ruleFields/FieldControl";
import { formatFieldValue, isFieldActive } from "../ruleFields/fieldValues";
import { beginAction } from "../ruleForms/availableActions";
import { ItemList } from "./ItemList";
import { mayEdit, sheetActions, situationOf } from "./permissions";
import { WoundTrack } from "./WoundTrack";

interface Props {
  actor: ActorView;
  kind: SheetKind;
}

/** Names a value. If a test can be rolled on that value, the name is a button that begins it. */
function ValueLabel({ actor, name, label }: { actor: ActorView; name: string; label: string }) {
  const test = sheetActions(actor).find(({ fields, from_sheet }) =>
    fields.some(
      ({ key, options }) => key === from_sheet && options?.some((option) => option.value === name),
    ),
  );
  if (!test?.from_sheet) return <small title={hintFor(label)}>{w(label)}</small>;
  const values = { [test.from_sheet]: name };
  return (
    <button
      type="button"
      aria-label={t("sheet.roll", { name: w(label) })}
      title={hintFor(label)}
      onClick={({ detail }) =>
        detail < 2 && beginAction({ ...situationOf(actor), action: test.key, values })
      }
    >
      <Icon icon={GLYPHS.dice} />
      {w(label)}
    </button>
  );
}

function ValueCell({ actor, kind, name }: Props & { name: string }) {
  const field = kind.fields.find((candidate) => candidate.key === name);
  if (field && !isFieldActive(field, actor.values)) return null;
  const value = actor.values[name] ?? null;
  const derived = actor.derived[name] ?? "";
  if (typeof derived === "object" && "boxes" in derived) {
    return (
      <div class="cell" data-type="boxes">
        <ValueLabel actor={actor} name={name} label={`field.${name}`} />
        <WoundTrack {...derived} />
      </div>
    );
  }
  const text = field ? formatFieldValue(field, value, actor) : say(derived);
  // Some bars exist only on some sheets of a kind, so the kind cannot say so.
  const bar = field?.bar || actor.bars.some(({ word }) => word === field?.label);
  // An empty formula has a meaning, which only its hint tells.
  const hint = field?.type === "formula" && !value && hintFor(field.label);
  return (
    <div
      class={`cell ${field?.options?.some(({ label }) => say(label).length > 11) ? "long" : ""}`}
      data-type={field?.type ?? (text.length > 12 ? "text" : "derived")}
    >
      <ValueLabel actor={actor} name={name} label={field?.label ?? `field.${name}`} />
      {field && mayEdit(actor, field) ? (
        <FieldControl
          bare
          lazy
          field={{ ...field, bar }}
          value={value}
          holder={actor}
          onChange={(typed) =>
            attempt(command("actor.update", { id: actor.id, values: { [name]: typed } }))
          }
        />
      ) : (
        <b>{text || "–"}</b>
      )}
      {hint && <small class="cell-hint">{hint}</small>}
    </div>
  );
}

export function SheetSection({
  actor,
  kind,
  group,
  offers,
}: Props & { group: Group; offers: Offer[] }) {
  const items = kind.items.find((itemKind) => itemKind.key === group.items);
  // A button that could only be refused is left out, such as rolling up a finished character.
  const useful = ({ key, target, fields }: ActionKind) =>
    target ||
    offers.some(({ action, objection }) => action === key && (!objection || fields.length));
  const actions = sheetActions(actor).filter(
    (action) => group.actions.includes(action.key) && useful(action),
  );
  const listed =
    items && (mayEdit(actor, items) || actor.items.some((item) => item.kind === items.key));
  if (!group.values.length && !listed && !actions.length) return null;
  return (
    <section class={`box ${group.wide ? "wide" : ""}`}>
      <h3>{w(`group.${group.key}`)}</h3>
      {group.values.length > 0 && (
        <div class="cells">
          {group.values.map((name) => (
            <ValueCell key={name} actor={actor} kind={kind} name={name} />
          ))}
        </div>
      )}
      {listed && <ItemList actor={actor} kind={items} />}
      {actions.length > 0 && (
        <div class="buttons">
          {actions.map(({ key, glyph }) => (
            <Button
              once
              key={key}
              icon={GLYPHS[glyph]}
              onClick={() => beginAction({ ...situationOf(actor), action: key })}
            >
              {w(`action.${key}`)}
            </Button>
          ))}
        </div>
      )}
    </section>
  );
}
