import { useSignal } from "@preact/signals";
import { t } from "../../i18n";
import { sayCapitalised } from "../../i18n/ruleSystemText";
import type { Card } from "../../net/protocol";
import { Button } from "../../ui/Button";
import { FigureChip } from "./RollFigures";
import { RoundChart } from "./RoundChart";

/** Beyond this, the rest folds away so that one report cannot fill the chat. */
const MOST_SHOWN = 12;

export function RuleCard({ card }: { card: Card }) {
  const whole = useSignal(card.lines.length <= MOST_SHOWN + 2);
  const lines = whole.value ? card.lines : card.lines.slice(0, MOST_SHOWN);
  return (
    <div class="card">
      <strong>{sayCapitalised(card.title)}</strong>
      {lines.map(({ text, tone, figures, apart }, index) => (
        <div key={index} class={`card-line ${tone} ${apart ? "apart" : ""}`}>
          <p>{sayCapitalised(text)}</p>
          {figures.length > 0 && (
            <div class="figures">
              {figures.map((figure, place) => (
                <FigureChip key={place} figure={figure} />
              ))}
            </div>
          )}
        </div>
      ))}
      {!whole.value && (
        <Button look="quiet" onClick={() => (whole.value = true)}>
          {t("card.more", { count: card.lines.length - MOST_SHOWN })}
        </Button>
      )}
      {card.chart && <RoundChart chart={card.chart} />}
    </div>
  );
}
