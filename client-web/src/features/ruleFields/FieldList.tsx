/** A form made of the fields that a rule system declares. */
import { t } from "../../i18n";
import { hintFor, say, w } from "../../i18n/ruleSystemText";
import type { ActorView, FieldView } from "../../net/protocol";
import { FieldControl } from "./FieldControl";
import { type FieldValues, isFieldActive } from "./fieldValues";

interface Props {
  fields: FieldView[];
  values: FieldValues;
  onChange: (changes: FieldValues) => unknown;
  lazy?: boolean;
  /** The id of the record that lazy fields are saved to. */
  record?: string;
  holder?: ActorView;
}

/** Shows the fields that apply to the current values, each with its hint. */
export function FieldList({ fields, values, onChange, ...rest }: Props) {
  const active = fields.filter((field) => isFieldActive(field, values));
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
            <FieldControl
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
