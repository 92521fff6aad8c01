/** Form controls, and the hooks that hold a form's values. */

import { useSignal } from "@preact/signals";
import type { IconNode } from "lucide";
import { useContext, useId, useLayoutEffect, useState } from "preact/hooks";
import { formatNumber, parseNumber, t } from "../i18n";
import type { Key } from "../i18n/catalogue";
import { createSignal } from "../signals/createSignal";
import { Button } from "./Button";
import { changesOf, DialogDraft, FormDraft, type FormPart } from "./formDrafts";
import { Icon } from "./Icon";
import { attempt } from "./toasts";

/** The props that tie a control to a value. */
export interface Binding<Value> {
  value: Value;
  onChange: (value: Value) => void;
}

/** Gives the props that tie a control to one of a form's values. */
export type Bind<Values> = <Name extends keyof Values>(name: Name) => Binding<Values[Name]>;

type FieldProps<Value> = Binding<Value> & { label: string };

/**
 * The values of a form, and the props that tie a control to one of them. In a dialog, they come
 * back after a reload: for the same `subject`, or else under the same title.
 */
export function useDraft<Values extends object>(initial: Values, subject?: string) {
  const dialog = useContext(DialogDraft);
  const [part] = useState(() => {
    const id = "id" in initial ? String(initial.id) : undefined;
    const [values, setValues] = createSignal(initial);
    const created = { initial, values, setValues, subject: subject ?? id };
    dialog?.parts.push(created);
    return created;
  });
  const draft = part.values;
  const set = (changes: Partial<Values>) => part.setValues({ ...draft.value, ...changes });
  const bind: Bind<Values> = (name) => ({
    value: draft.value[name],
    onChange: (value) => part.setValues({ ...draft.value, [name]: value }),
  });
  /** Only what this person changed, so that saving does not undo what others did meanwhile. */
  const changes = () => changesOf(part);
  return { values: draft.value, set, bind, changes, part };
}

/** Keeps the values of a form outside any dialog. They outlast its closing only if `isWanted`. */
export function usePersistedDraft(part: FormPart, isWanted: () => boolean): FormDraft {
  const [draft] = useState(() => new FormDraft());
  useLayoutEffect(() => {
    draft.parts.push(part);
    const stop = draft.start("");
    draft.noteTyping();
    return () => {
      stop();
      if (!isWanted()) draft.forget();
    };
  }, []);
  return draft;
}

export function TextField(
  props: FieldProps<string> & { autofocus?: boolean; placeholder?: string },
) {
  const { label, onChange, ...rest } = props;
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        autocomplete="off"
        maxLength={200}
        onInput={(event) => onChange(event.currentTarget.value)}
        {...rest}
      />
    </label>
  );
}

export function NumberField(props: FieldProps<number> & { autofocus?: boolean }) {
  const { label, value, onChange, autofocus } = props;
  const typed = useSignal<{ text: string; value: number } | null>(null);
  function input(text: string): void {
    typed.value = { text, value: parseNumber(text) };
    onChange(typed.value.value);
  }
  const current = typed.value && Object.is(typed.value.value, value) ? typed.value.text : null;
  return (
    <label class="field number">
      <span>{label}</span>
      <input
        type="text"
        inputMode="decimal"
        autocomplete="off"
        autofocus={autofocus}
        onFocus={(event) => autofocus && event.currentTarget.select()}
        aria-invalid={Number.isNaN(value)}
        value={current ?? formatNumber(value, false)}
        onInput={(event) => input(event.currentTarget.value)}
      />
    </label>
  );
}

/** An on/off switch. With `bare`, only screen readers get its label. */
export function Switch({ label, value, onChange, bare }: FieldProps<boolean> & { bare?: boolean }) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span class={bare ? "sr-only" : ""}>{label}</span>
    </label>
  );
}

export interface SelectOption<Value> {
  value: Value;
  label: string;
  icon?: IconNode;
}

/** Makes the option that stands for a record. */
export const optionOf = ({ id, name }: { id: string; name: string }) => ({
  value: id,
  label: name,
});

type PickerProps<Value> = FieldProps<Value> & { options: SelectOption<Value>[]; bare?: boolean };

export function Select<Value>(props: PickerProps<Value>) {
  const id = useId();
  const chosen = props.options.findIndex((option) => option.value === props.value);
  return (
    <div class="field">
      <label for={id} class={props.bare ? "sr-only" : ""}>
        {props.label}
      </label>
      <select
        id={id}
        value={Math.max(chosen, 0)}
        onChange={(event) =>
          props.onChange(props.options[event.currentTarget.selectedIndex]?.value as Value)
        }
      >
        {props.options.map(({ label }, index) => (
          <option key={index} value={index}>
            {label}
          </option>
        ))}
      </select>
    </div>
  );
}

/** Radio buttons shown side by side. */
export function Choice<Value>(props: PickerProps<Value>) {
  const name = useId();
  return (
    <fieldset class="field">
      <legend class={props.bare ? "sr-only" : ""}>{props.label}</legend>
      <div class="choice">
        {props.options.map(({ value, label, icon }) => (
          <label key={label}>
            <input
              type="radio"
              name={name}
              checked={value === props.value}
              onChange={() => props.onChange(value)}
            />
            {icon && <Icon icon={icon} />}
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** Buttons that each show an icon, of which the chosen one is pressed. */
export function IconButtons<Value extends string>(
  props: Binding<Value> & { icons: Record<Value, IconNode>; labelOf: (value: Value) => Key },
) {
  return (Object.keys(props.icons) as Value[]).map((value) => (
    <Button
      key={value}
      icon={props.icons[value]}
      label={t(props.labelOf(value))}
      pressed={value === props.value}
      onClick={() => props.onChange(value)}
    />
  ));
}

export type NamedColours = [colour: string, name: Key][];

/** A radio button for each of these colours. */
export function ColourRadios({
  colours,
  value,
  onChange,
}: Binding<string> & { colours: NamedColours }) {
  const group = useId();
  return colours.map(([colour, name]) => (
    <input
      key={colour}
      type="radio"
      name={group}
      aria-label={t(name)}
      style={{ "--seat": colour }}
      checked={colour === value}
      onChange={() => onChange(colour)}
    />
  ));
}

const COLOURS: NamedColours = [
  ["#b5534c", "colour.red"],
  ["#ff9466", "colour.orange"],
  ["#e8b04b", "colour.gold"],
  ["#6fd08c", "colour.green"],
  ["#4fd6cf", "colour.teal"],
  ["#5fb3f5", "colour.blue"],
  ["#b79cff", "colour.violet"],
  ["#f58bb6", "colour.pink"],
  ["#a9b8d8", "colour.grey"],
];

/** A colour picker with a fixed palette. */
export function Swatches({ label, ...binding }: FieldProps<string>) {
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="swatches">
        <ColourRadios colours={COLOURS} {...binding} />
      </div>
    </fieldset>
  );
}

/** Opens the browser's file picker, and passes the chosen file to `use`. A failure is shown. */
export function chooseFile(accept: string, use: (file: File) => Promise<unknown>): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.onchange = () => input.files?.[0] && attempt(use(input.files[0]));
  input.click();
}
