import { compareNames, language, t } from "../../i18n";
import { say } from "../../i18n/ruleSystemText";
import type { ActorView, FieldView } from "../../net/protocol";
import { tokens } from "../../state/currentScene";
import { isGm } from "../../state/session";
import { teams } from "../../state/teams";
import { view } from "../../state/view";
import type { SelectOption } from "../../ui/formFields";

export type Scalar = FieldView["default"];
export type Values = Record<string, Scalar>;

export const withDefaults = (fields: FieldView[], values: Values = {}): Values => ({
  ...Object.fromEntries(
    fields.map((field) => [field.key, field.type === "language" ? language.value : field.default]),
  ),
  ...values,
});

export const blankField = (key: string, type: FieldView["type"]): FieldView => ({
  key,
  type,
  label: "",
  default: null,
  low: null,
  high: null,
  options: null,
  of: null,
  optional: false,
  when: null,
  gm_only: false,
  origin: null,
  buttons: false,
  bar: false,
});

/** Those that this person fills in. */
export const askedOf = (fields: FieldView[]) =>
  fields.filter(({ type, gm_only }) => type !== "language" && (isGm.value || !gm_only));

export const isActive = ({ when }: FieldView, values: Values) =>
  !when || when[1].includes(values[when[0]] ?? null);

export function choices(field: FieldView, holder?: ActorView): SelectOption<Scalar>[] {
  if (field.options) return field.options.map(({ value, label }) => ({ value, label: say(label) }));
  const found = {
    actor: () => Object.values(view.actors.value).filter((one) => one.kind === field.of),
    item: () => holder?.items.filter((one) => one.kind === field.of) ?? [],
    team: () => teams.value,
    token: () => tokens.value,
  }[field.type as "actor" | "item" | "team" | "token"]();
  return found
    .map(({ id, name }) => ({ value: id, label: name }))
    .sort((a, b) => compareNames(a.label, b.label));
}

export const isList = ({ type }: FieldView) =>
  ["choice", "actor", "item", "team", "token"].includes(type);

/** A value as text, for those who only read it. */
export function shown(field: FieldView, value: Scalar, holder?: ActorView): string {
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  if (value === null || value === "") return "–";
  if (!isList(field)) return say(value);
  return choices(field, holder).find((option) => option.value === value)?.label ?? "?";
}
