/** The gallery from which one picks a rule system's ready-made sheet. */

import { useId } from "preact/hooks";
import { joinDetails, t } from "../../i18n";
import { say, w } from "../../i18n/ruleSystemText";
import type { PresetView, SheetKind } from "../../net/protocol";
import type { Binding } from "../../ui/formFields";
import { Icon } from "../../ui/Icon";
import { GLYPHS } from "../../ui/ruleSystemIcons";

/** Maps each preset to its portrait, a WebP in base 64. */
export type Portraits = Record<string, string>;

const MAX_NUMBERS = 4;

export const PresetPortrait = ({ webp }: { webp: string | undefined }) =>
  webp ? <img src={`data:image/webp;base64,${webp}`} alt="" /> : null;

export const portraitFile = (name: string, webp: string) =>
  new File([Uint8Array.from(atob(webp), (letter) => letter.charCodeAt(0))], name);

/** Lists a preset's items, and its numbers if they are few. */
function presetSummary({ values, parts }: PresetView, { fields }: SheetKind): string {
  const numbers = fields
    .filter(({ key }) => typeof values[key] === "number")
    .map(({ key, label }) => `${w(label)}\u00a0${say(Number(values[key]))}`);
  const items = new Set(parts.map((key) => w(`preset.${key}`)));
  return joinDetails([...(numbers.length <= MAX_NUMBERS ? numbers : []), ...items]);
}

type Props = Binding<PresetView | null> & { kind: SheetKind; portraits: Portraits };

export function PresetGallery({ kind, portraits, value, onChange }: Props) {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{t("preset.from")}</legend>
      <div class="presets">
        {[null, ...kind.presets].map((preset) => (
          <label key={preset?.key}>
            <input
              type="radio"
              name={name}
              checked={preset?.key === value?.key}
              onChange={() => onChange(preset)}
            />
            <span class="avatar">
              {preset ? (
                <PresetPortrait webp={portraits[preset.key]} />
              ) : (
                <Icon icon={GLYPHS[kind.glyph]} />
              )}
            </span>
            {preset ? w(`preset.${preset.key}`) : t("preset.blank")}
          </label>
        ))}
      </div>
      <small>{value ? presetSummary(value, kind) : t("preset.about")}</small>
    </fieldset>
  );
}
