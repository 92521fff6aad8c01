/** Shows a rule card: its title, its lines with their figures, and its chart. */
import { useSignal } from "@preact/signals";
import { t } from "../../i18n";
import { sayCapitalised } from "../../i18n/ruleSystemText";
import type { Card } from "../../net/protocol";
import { Button } from "../../ui/Button";
import { FigureChip } from "./RollFigures";
import { RoundChart } from "./RoundChart";

/** Beyond this, the rest folds away so that one report cannot fill the chat. */
const MAX_SHOWN_LINES = 12;

export function RuleCard({ card }: { card: Card }) {
  const expanded = useSignal(card.lines.length <= MAX_SHOWN_LINES + 2);
  const lines = expanded.value ? card.lines : card.lines.slice(0, MAX_SHOWN_LINES);
  return (
    <div class="card">
      <strong>{sayCapitalised(card.title)}</strong>
      {lines.map(({ text, tone, figures, apart }, index) => (
        <div key={index} class={`card-line ${tone} ${apart ? "apart" : ""}`}>
          <p>{sayCapitalised(text)}</p>
          {figures.length > 0 && (
            <div class="figures">
              {figures.map((figure, figureIndex) => (
                <FigureChip key={figureIndex} figure={figure} />
              ))}
            </div>
          )}
        </div>
      ))}
      {!expanded.value && (
        <Button look="quiet" onClick={() => (expanded.value = true)}>
          {t("card.more", { count: card.lines.length - MAX_SHOWN_LINES })}
        </Button>
      )}
      {card.chart && <RoundChart chart={card.chart} />}
    </div>
  );
}
