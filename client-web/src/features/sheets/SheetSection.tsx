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
import { isActive, shown } from "../ruleFields/fieldValues";
import { begin } from "../ruleForms/availableActions";
import { ItemList } from "./ItemList";
import { actionsOf, mayEdit, subjectOf } from "./permissions";
import { WoundTrack } from "./WoundTrack";

interface Props {
  actor: ActorView;
  kind: SheetKind;
}

function Label({ actor, name, label }: { actor: ActorView; name: string; label: string }) {
  const test = actionsOf(actor).find(({ fields, from_sheet }) =>
    fields.some(({ key, options }) => key === from_sheet && options?.some((o) => o.value === name)),
  );
  if (!test?.from_sheet) return <small title={hintFor(label)}>{w(label)}</small>;
  const values = { [test.from_sheet]: name };
  return (
    <button
      type="button"
      aria-label={t("sheet.roll", { name: w(label) })}
      title={hintFor(label)}
      onClick={({ detail }) =>
        detail < 2 && begin({ ...subjectOf(actor), action: test.key, values })
      }
    >
      <Icon icon={GLYPHS.dice} />
      {w(label)}
    </button>
  );
}

function Cell({ actor, kind, name }: Props & { name: string }) {
  const field = kind.fields.find((one) => one.key === name);
  if (field && !isActive(field, actor.values)) return null;
  const value = actor.values[name] ?? null;
  const derived = actor.derived[name] ?? "";
  if (typeof derived === "object" && "boxes" in derived) {
    return (
      <div class="cell" data-type="boxes">
        <Label actor={actor} name={name} label={`field.${name}`} />
        <WoundTrack {...derived} />
      </div>
    );
  }
  const text = field ? shown(field, value, actor) : say(derived);
  // Some bars exist only on some sheets of a kind, so the kind cannot say so.
  const bar = field?.bar || actor.bars.some(({ word }) => word === field?.label);
  // An empty formula has a meaning, which only its hint tells.
  const hint = field?.type === "formula" && !value && hintFor(field.label);
  return (
    <div
      class={`cell ${field?.options?.some(({ label }) => say(label).length > 11) ? "long" : ""}`}
      data-type={field?.type ?? (text.length > 12 ? "text" : "derived")}
    >
      <Label actor={actor} name={name} label={field?.label ?? `field.${name}`} />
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
  const items = kind.items.find((one) => one.key === group.items);
  // A button that could only be refused is left out: rolling a character that already is, say.
  const useful = ({ key, target, fields }: ActionKind) =>
    target ||
    offers.some(({ action, objection }) => action === key && (!objection || fields.length));
  const actions = actionsOf(actor).filter((one) => group.actions.includes(one.key) && useful(one));
  const listed =
    items && (mayEdit(actor, items) || actor.items.some((one) => one.kind === items.key));
  if (!group.values.length && !listed && !actions.length) return null;
  return (
    <section class={`box ${group.wide ? "wide" : ""}`}>
      <h3>{w(`group.${group.key}`)}</h3>
      {group.values.length > 0 && (
        <div class="cells">
          {group.values.map((name) => (
            <Cell key={name} actor={actor} kind={kind} name={name} />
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
              onClick={() => begin({ ...subjectOf(actor), action: key })}
            >
              {w(`action.${key}`)}
            </Button>
          ))}
        </div>
      )}
    </section>
  );
}
