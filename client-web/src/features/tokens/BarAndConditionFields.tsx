/** The fields of a token's dialog that edit its bars, its conditions and their timers. */

import { Plus, X } from "lucide";
import { formatNumber, parseNumber, t } from "../../i18n";
import { Button } from "../../ui/Button";
import { NumberField, TextField } from "../../ui/formFields";
import { Icon } from "../../ui/Icon";
import { toggled } from "../../ui/multiSelect";
import { allConditions, conditionLook, conditionName } from "./conditions";
import type { BarDraft } from "./editing";

/** The default colours of bars: one for each bar that a token can have. */
const BAR_COLOURS = ["#5fbf77", "#5fb3f5", "#e8b04b", "#b79cff"];

export function BarsField({
  value,
  onChange,
}: {
  value: BarDraft[];
  onChange: (bars: BarDraft[]) => void;
}) {
  const colour = BAR_COLOURS.find((colour) => value.every((bar) => bar.colour !== colour));
  function add(colour: string): void {
    const label = value.length ? t("bar.other", { number: value.length + 1 }) : t("bar.health");
    onChange([...value, { label, value: null, max: 10, colour, word: null, arcs: [] }]);
  }
  return (
    <fieldset class="field bars">
      <legend>{t("field.bars")}</legend>
      {value.map((bar, index) => {
        const change = (fields: Partial<BarDraft>) =>
          onChange(value.with(index, { ...bar, ...fields }));
        return (
          <div key={index} class="row bar-row" style={{ "--seat": bar.colour }}>
            <TextField
              label={t("field.label")}
              value={bar.label}
              onChange={(label) => change({ label })}
            />
            <label class="field number" data-hint={t("bar.hint")}>
              <span>{t("field.value")}</span>
              <input
                type="text"
                autocomplete="off"
                placeholder={bar.value === null ? t("bar.full") : undefined}
                value={
                  typeof bar.value === "number" ? formatNumber(bar.value, false) : (bar.value ?? "")
                }
                onFocus={(event) => event.currentTarget.select()}
                onInput={(event) => change({ value: event.currentTarget.value || null })}
              />
            </label>
            <NumberField
              label={t("field.max")}
              value={bar.max}
              onChange={(max) => change({ max })}
            />
            <Button
              icon={X}
              label={t("bar.remove")}
              onClick={() => onChange(value.toSpliced(index, 1))}
            />
          </div>
        );
      })}
      {colour && value.length < BAR_COLOURS.length && (
        <Button icon={Plus} look="quiet" onClick={() => add(colour)}>
          {t("bar.add")}
        </Button>
      )}
    </fieldset>
  );
}

/** Adds a typed condition to a list, unless it is blank or there already. */
export const withCondition = (names: string[], typed: string) =>
  [...new Set([...names, typed.trim()])].filter(Boolean);

interface ConditionsProps {
  value: string[];
  onChange: (names: string[]) => void;
  /** The name of a custom condition that is still being typed. */
  typed: { value: string; onChange: (text: string) => void };
}

export function ConditionsField({ value, onChange, typed }: ConditionsProps) {
  return (
    <fieldset class="field">
      <legend>{t("field.conditions")}</legend>
      <div class="chips">
        {[...new Set([...allConditions(), ...value])].map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={value.includes(name)}
            style={{ "--seat": conditionLook(name).colour }}
            onClick={() => onChange(toggled(value, name))}
          >
            <Icon icon={conditionLook(name).icon} />
            {conditionName(name)}
          </button>
        ))}
        <input
          type="text"
          maxLength={40}
          aria-label={t("condition.other")}
          placeholder={t("condition.other")}
          value={typed.value}
          onInput={(event) => typed.onChange(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter") return;
            event.preventDefault();
            onChange(withCondition(value, typed.value));
            typed.onChange("");
          }}
        />
      </div>
    </fieldset>
  );
}

type Timers = Record<string, number>;

/** Shows, for each condition, a field for the number of rounds that it lasts. */
export function TimersField(props: {
  names: string[];
  value: Timers;
  onChange: (timers: Timers) => void;
}) {
  function set(name: string, text: string): void {
    const { [name]: _, ...others } = props.value;
    props.onChange(text.trim() ? { ...others, [name]: parseNumber(text) } : others);
  }
  return props.names.map((name) => (
    <label key={name} class="timer">
      <small>{t("condition.timer", { name: conditionName(name) })}</small>
      <input
        type="text"
        inputMode="numeric"
        placeholder={t("condition.never")}
        defaultValue={Object.hasOwn(props.value, name) ? String(props.value[name]) : ""}
        onInput={(event) => set(name, event.currentTarget.value)}
      />
    </label>
  ));
}
