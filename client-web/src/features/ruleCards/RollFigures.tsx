/** Shows the numbers of a test, on its card and before it is rolled, and its odds. */

import { Pencil } from "lucide";
import { formatNumber, formatPercent, parseNumber, t } from "../../i18n";
import { say } from "../../i18n/ruleSystemText";
import type { Figure, Preview } from "../../net/protocol";
import { Icon } from "../../ui/Icon";
import { RollTerms } from "../dice/RollCard";

export type FigureOverrides = Record<string, number>;

function formatFigure({ value, signed }: Figure): string {
  if (value === null) return "?";
  return (value < 0 ? "−" : signed ? "+" : "") + formatNumber(Math.abs(value));
}

/** Shows one labelled number, with its dice, or with its `formula` if it is not rolled yet. */
export function FigureChip({ figure, formula }: { figure: Figure; formula?: string }) {
  const { roll, overridden, value } = figure;
  const oneDie = roll?.terms.length === 1 && roll.terms[0]?.faces.length === 1;
  const label = say(figure.label);
  return (
    <span class={`figure ${overridden ? "overridden" : ""}`}>
      {formula !== `1${label}` && <small>{label}</small>}
      {roll && <RollTerms roll={roll} />}
      {!oneDie && (
        <b title={value === null && !formula ? t("figure.unknown") : undefined}>
          {roll && "= "}
          {formula ?? formatFigure(figure)}
        </b>
      )}
      {overridden && (
        <span role="img" aria-label={t("figure.overridden")} title={t("figure.overridden")}>
          <Icon icon={Pencil} />
        </span>
      )}
    </span>
  );
}

/** Gives the chance of success as a percentage, or "?" if it depends on a hidden number. */
export function formatOdds(preview: Preview | null | undefined): string | undefined {
  if (preview?.chance) return formatPercent(preview.chance[0] / preview.chance[1]);
  return preview?.veiled ? "?" : undefined;
}

export function Odds({ preview }: { preview: Preview | undefined }) {
  const odds = formatOdds(preview);
  if (!odds) return null;
  return (
    <p class="odds" title={preview?.chance?.join(" / ") ?? t("odds.veiled")}>
      <small>{t("odds")}</small> <b>{odds}</b>
    </p>
  );
}

interface Props {
  preview: Preview | undefined;
  /** The numbers typed over the rules' own. It is given only while a GM is changing them. */
  overrides?: FigureOverrides;
  onChange: (overrides: FigureOverrides) => void;
}

/** Shows the numbers of a test before it is rolled, as fields if a GM is overriding them. */
export function PreviewFigures({ preview, overrides, onChange }: Props) {
  if (!preview?.figures.length) return null;
  if (!overrides) {
    return (
      <div class="figures">
        {preview.figures.map((figure) => (
          <FigureChip key={figure.key} figure={figure} formula={preview.dice[figure.key]} />
        ))}
      </div>
    );
  }
  const set = (key: string, text: string) => {
    const { [key]: _, ...others } = overrides;
    onChange(text.trim() ? { ...others, [key]: parseNumber(text) } : others);
  };
  return (
    <div class="overrides">
      {preview.figures.map((figure) => (
        <label key={figure.key} class={figure.key in overrides ? "overridden" : ""}>
          <small>{say(figure.label)}</small>
          <input
            type="text"
            autocomplete="off"
            placeholder={preview.dice[figure.key] ?? formatFigure(figure)}
            onInput={(event) => set(figure.key, event.currentTarget.value)}
          />
        </label>
      ))}
    </div>
  );
}
