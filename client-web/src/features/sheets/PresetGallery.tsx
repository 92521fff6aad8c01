/** A system's ready-made sheets, as a gallery to pick from. */

import { useId } from "preact/hooks";
import { t } from "../../i18n";
import { say, w } from "../../i18n/ruleSystemText";
import type { PresetView, SheetKind } from "../../net/protocol";
import { Icon } from "../../ui/Icon";
import { GLYPHS } from "../../ui/ruleSystemIcons";

/** By preset, a WebP in base 64. */
export type Portraits = Record<string, string>;

const MOST_NUMBERS = 4;

export const Portrait = ({ webp }: { webp: string | undefined }) =>
  webp ? <img src={`data:image/webp;base64,${webp}`} alt="" /> : null;

export const portraitFile = (name: string, webp: string) =>
  new File([Uint8Array.from(atob(webp), (letter) => letter.charCodeAt(0))], name);

/** Its lines, and its numbers if they are few. */
function summary({ values, parts }: PresetView, { fields }: SheetKind): string {
  const numbers = fields
    .filter(({ key }) => typeof values[key] === "number")
    .map(({ key, label }) => `${w(label)}\u00a0${say(Number(values[key]))}`);
  const lines = new Set(parts.map((key) => w(`preset.${key}`)));
  return [...(numbers.length <= MOST_NUMBERS ? numbers : []), ...lines].join(" · ");
}

export function PresetGallery(props: {
  kind: SheetKind;
  portraits: Portraits;
  value: PresetView | null;
  onChange: (preset: PresetView | null) => void;
}) {
  const { kind, portraits, value, onChange } = props;
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{t("preset.from")}</legend>
      <div class="presets">
        {[null, ...kind.presets].map((one) => (
          <label key={one?.key}>
            <input
              type="radio"
              name={name}
              checked={one?.key === value?.key}
              onChange={() => onChange(one)}
            />
            <span class="avatar">
              {one ? <Portrait webp={portraits[one.key]} /> : <Icon icon={GLYPHS[kind.glyph]} />}
            </span>
            {one ? w(`preset.${one.key}`) : t("preset.blank")}
          </label>
        ))}
      </div>
      <small>{value ? summary(value, kind) : t("preset.about")}</small>
    </fieldset>
  );
}
