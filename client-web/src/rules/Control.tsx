/** One field that a rule system declares, as a control. */
import { useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import { compareNames, formatNumber, language, readNumber, t } from "../i18n";
import { hintFor, say, w } from "../i18n/words";
import type { ActorView, FieldView } from "../net/protocol";
import { tokens } from "../state/desk";
import { isGm } from "../state/session";
import { teams } from "../state/teams";
import { view } from "../state/view";
import { Choice, type Option, Select, Switch } from "../ui/fields";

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
});

/** Those that this person fills in. */
export const askedOf = (fields: FieldView[]) =>
  fields.filter(({ type, gm_only }) => type !== "language" && (isGm.value || !gm_only));

export const isActive = ({ when }: FieldView, values: Values) =>
  !when || when[1].includes(values[when[0]] ?? null);

function choices(field: FieldView, holder?: ActorView): Option<Scalar>[] {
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

const isList = ({ type }: FieldView) => ["choice", "actor", "item", "team", "token"].includes(type);

/** A value as text, for those who only read it. */
export function shown(field: FieldView, value: Scalar, holder?: ActorView): string {
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  if (value === null || value === "") return "–";
  if (!isList(field)) return say(value);
  return choices(field, holder).find((option) => option.value === value)?.label ?? "?";
}

interface Props {
  field: FieldView;
  value: Scalar;
  onChange: (value: Scalar) => unknown;
  /** Report only what has been confirmed, by Enter or by leaving, rather than each key. */
  lazy?: boolean;
  /** The label is already on screen. */
  bare?: boolean;
  label?: string;
  holder?: ActorView | undefined;
}

export function Control(props: Props) {
  const { field, value, onChange, bare = false, label = w(field.label) } = props;
  if (field.type === "switch") {
    return <Switch label={label} bare={bare} value={value === true} onChange={onChange} />;
  }
  if (field.type === "slider") return <Slider {...props} label={label} />;
  if (!isList(field)) return <Typed {...props} label={label} />;
  const options = choices(field, props.holder);
  if (value !== null && !options.some((option) => option.value === value)) {
    options.unshift({ value, label: "?" });
  }
  if (field.optional || value === null) {
    options.unshift({ value: null, label: field.optional ? "–" : t("choose") });
  }
  const Picker = field.buttons ? Choice : Select;
  return <Picker label={label} bare={bare} value={value} onChange={onChange} options={options} />;
}

function Slider({ field, value, onChange, label }: Props) {
  const id = useId();
  const [low, high] = [field.low ?? 0, field.high ?? 0];
  return (
    <div class="field slider">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="range"
        min={low}
        max={high}
        step={high - low >= 90 && low % 5 === 0 && Number(field.default) % 5 === 0 ? 5 : 1}
        value={Number(value)}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <b>{formatNumber(Number(value))}</b>
    </div>
  );
}

function Typed({ field, value, onChange, lazy, bare, label }: Props) {
  // What is being typed stays, whatever arrives from the server meanwhile.
  const typed = useSignal<string | null>(null);
  const numeric = field.type === "integer" || field.type === "number";
  const read = (text: string) => (numeric ? readNumber(text) : text);
  const Tag = field.type === "notes" ? "textarea" : "input";
  const text = typeof value === "number" ? formatNumber(value, false) : String(value ?? "");
  async function confirm(): Promise<void> {
    const sent = typed.value;
    if (lazy && sent !== null && read(sent) !== value) await onChange(read(sent));
    if (typed.value === sent && (lazy || !Number.isNaN(value))) typed.value = null;
  }
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Tag is one
    <label class={`field ${field.type} ${numeric ? "number" : ""}`}>
      <span class={bare ? "unseen" : ""}>{label}</span>
      <Tag
        {...(Tag === "input" && { type: "text" })}
        inputMode={numeric && (field.low ?? -1) >= 0 ? "decimal" : "text"}
        autocomplete="off"
        spellcheck={field.type === "notes"}
        aria-invalid={Number.isNaN(value)}
        data-saved={lazy && typed.value === null}
        value={typed.value ?? text}
        onInput={(event: { currentTarget: { value: string } }) => {
          typed.value = event.currentTarget.value;
          if (!lazy) onChange(read(typed.value));
        }}
        onChange={confirm}
      />
    </label>
  );
}

interface FieldsProps {
  fields: FieldView[];
  values: Values;
  onChange: (changes: Values) => unknown;
  lazy?: boolean;
  holder?: ActorView | undefined;
}

/** A whole form, each field with its help. */
export function Fields({ fields, values, onChange, ...rest }: FieldsProps) {
  const active = fields.filter((field) => isActive(field, values));
  if (!active.length) return null;
  return (
    <div class="fields">
      {active.map((field) => {
        // A hint that is no sentence spells out a short label.
        const help = hintFor(field.label);
        const hint = help && /[.!?]$/.test(help) ? help : undefined;
        const label = help && !hint ? `${w(field.label)} · ${help}` : w(field.label);
        const origin = field.origin && field.origin !== "source" && t(`origin.${field.origin}`);
        const long = field.options?.some((option) => say(option.label).length > 24);
        return (
          <div
            key={field.key}
            class={long ? "long" : ""}
            data-type={field.buttons ? "buttons" : field.type}
          >
            <Control
              field={field}
              label={label}
              value={values[field.key] ?? null}
              onChange={(value) => onChange({ [field.key]: value })}
              {...rest}
            />
            {(hint || origin) && (
              <small>
                {origin && <span class="tag">{origin}</span>} {hint}
              </small>
            )}
          </div>
        );
      })}
    </div>
  );
}
