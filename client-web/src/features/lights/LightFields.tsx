/** Form fields for sight ranges and lights, stored in cells and shown in the scene's unit. */

import { useSignal } from "@preact/signals";
import { formatNumber, parseNumber, t } from "../../i18n";
import type { Key } from "../../i18n/catalogue";
import type { TokenView } from "../../net/protocol";
import { scene } from "../../state/currentScene";
import { ColourRadios, type NamedColours } from "../../ui/formFields";
import { Icon } from "../../ui/Icon";
import { type Emission, LIGHT_PRESET_NAMES, LIGHT_PRESETS, presetOf } from "./editing";

const TINTS: NamedColours = [
  [LIGHT_PRESETS.torch.emission.colour, "light.flame"],
  ["#ffffff", "light.white"],
  ["#b8ccff", "light.moon"],
  ["#ff6a4d", "colour.red"],
  ["#7dffa0", "colour.green"],
  ["#5cc8ff", "colour.blue"],
  ["#c58bff", "colour.violet"],
];

interface RangeProps {
  label: Key;
  value: number | null;
  /** Gets null when it is left empty. */
  onChange(cells: number | null): void;
  placeholder?: string;
}

function RangeField({ label, value, onChange, placeholder = "0" }: RangeProps) {
  const { distance = 1, unit = "m" } = scene.value ?? {};
  const typed = useSignal<{ text: string; cells: number | null } | null>(null);
  function input(text: string): void {
    typed.value = { text, cells: text.trim() ? parseNumber(text) / distance : null };
    onChange(typed.value.cells);
  }
  const current = typed.value && Object.is(typed.value.cells ?? 0, value ?? 0);
  const stored = value === null ? "" : formatNumber(Number((value * distance).toFixed(2)), false);
  return (
    <label class="field number">
      <span>{t("sight.inUnit", { label: t(label), unit: t(`unit.${unit}.short`).trim() })}</span>
      <input
        type="text"
        inputMode="decimal"
        autocomplete="off"
        placeholder={placeholder}
        aria-invalid={value !== null && !(value >= 0)}
        value={current ? typed.value?.text : stored}
        onInput={(event) => input(event.currentTarget.value)}
      />
    </label>
  );
}

interface EmissionProps {
  value: Emission;
  set(changes: Partial<Emission>): void;
  /** Whether there may be no light at all. */
  optional?: boolean;
}

/** The fields for a light's preset, radii and colour. */
export function EmissionFields({ value, set, optional }: EmissionProps) {
  const dark = value.bright === 0 && value.dim === 0;
  return (
    <>
      <div class="chips">
        {optional && (
          <button type="button" aria-pressed={dark} onClick={() => set({ bright: 0, dim: 0 })}>
            {t("light.none")}
          </button>
        )}
        {LIGHT_PRESET_NAMES.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={presetOf(value) === name}
            onClick={() => set(LIGHT_PRESETS[name].emission)}
          >
            <Icon icon={LIGHT_PRESETS[name].icon} />
            {t(`light.${name}`)}
          </button>
        ))}
      </div>
      <div class="row">
        {(["bright", "dim"] as const).map((name) => (
          <RangeField
            key={name}
            label={`field.${name}`}
            value={value[name]}
            onChange={(cells) => set({ [name]: cells ?? 0 })}
          />
        ))}
      </div>
      {!dark && (
        <div class="swatches" role="radiogroup" aria-label={t("light.colour")}>
          <ColourRadios
            colours={TINTS}
            value={value.colour}
            onChange={(colour) => set({ colour })}
          />
        </div>
      )}
    </>
  );
}

type Senses = Pick<
  TokenView,
  "sight" | "darkvision" | "light_bright" | "light_dim" | "light_colour"
>;

/** The fields for a token's sight, its darkvision and the light that it carries. */
export function SensesFields({
  values,
  set,
}: {
  values: Senses;
  set(some: Partial<Senses>): void;
}) {
  const emission = {
    bright: values.light_bright,
    dim: values.light_dim,
    colour: values.light_colour,
  };
  function carry(changes: Partial<Emission>): void {
    const { bright, dim, colour } = { ...emission, ...changes };
    set({ light_bright: bright, light_dim: dim, light_colour: colour });
  }
  return (
    <fieldset class="field senses">
      <legend>{t("sight.senses")}</legend>
      <div class="row">
        <RangeField
          label="field.sight"
          placeholder={t("sight.unlimited")}
          value={values.sight}
          onChange={(sight) => set({ sight })}
        />
        <RangeField
          label="field.darkvision"
          value={values.darkvision}
          onChange={(cells) => set({ darkvision: cells ?? 0 })}
        />
      </div>
      <EmissionFields optional value={emission} set={carry} />
    </fieldset>
  );
}
