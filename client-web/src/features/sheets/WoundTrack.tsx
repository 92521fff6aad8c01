/** A wound track: boxes of points, ticked from the top. */

import { t } from "../../i18n";
import { say } from "../../i18n/ruleSystemText";
import type { Boxes } from "../../net/protocol";

const MAX_PIPS = 20;

export function WoundTrack({ boxes }: Boxes) {
  return (
    <ol class="track">
      {boxes.map(({ label, size, filled, current }) => (
        <li key={say(label)} aria-current={current}>
          <span>{say(label)}</span>
          <span class="pips" aria-hidden="true">
            {size <= MAX_PIPS &&
              Array.from({ length: size }, (_, n) => <i key={n} class={n < filled ? "on" : ""} />)}
          </span>
          <small class={size <= MAX_PIPS ? "sr-only" : ""}>
            {t("sheet.ticked", { filled, size })}
          </small>
        </li>
      ))}
    </ol>
  );
}
