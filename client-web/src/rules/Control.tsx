/** One field that a rule system declares, as a control. */

import { useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import { formatNumber, readNumber, t } from "../i18n";
import { w } from "../i18n/words";
import type { ActorView, FieldView } from "../net/protocol";
import { Choice, Select, Switch } from "../ui/fields";
import { choices, isList, type Scalar } from "./values";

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
