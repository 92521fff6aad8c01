/** The popup that shows this seat's latest rule card over the map while the chat is hidden. */
import { useSignal, useSignalEffect } from "@preact/signals";
import { X } from "lucide";
import { t } from "../../i18n";
import type { Card } from "../../net/protocol";
import { isTabOpen } from "../../state/uiState";
import { Button } from "../../ui/Button";
import { dismissOwnCard, ownCard } from "./ownCard";
import { RuleCard } from "./RuleCard";

const SHOWN_MS = 7000;

export function isChatVisible(): boolean {
  const log = document.querySelector(".log");
  const { left = 0, bottom = 0 } = log?.getBoundingClientRect() ?? {};
  return log?.contains(document.elementFromPoint(left + 20, bottom - 40)) ?? false;
}

/** Dismisses a card that the open tab already shows, since it would hide tokens for nothing. */
function useDismissWhenRedundant(): void {
  useSignalEffect(() => {
    const title = ownCard.value?.title;
    const isInitiative = typeof title === "object" && title.key === "figure.initiative";
    if (isInitiative && isTabOpen("combat")) dismissOwnCard();
  });
  useSignalEffect(() => {
    if (isTabOpen("chat")) dismissOwnCard();
  });
}

/** Shows the result of one's own action for a moment, when the chat is not there to show it. */
export function OwnCardPopup() {
  useDismissWhenRedundant();
  const card = useSignal<Card | null>(null);
  const close = () => (card.value = null);
  useSignalEffect(() => {
    card.value = ownCard.value && !isChatVisible() ? ownCard.value : null;
    const timer = setTimeout(close, SHOWN_MS);
    return () => clearTimeout(timer);
  });
  // The Combat tab has the encounter's chart already.
  const charted = isTabOpen("combat");
  return (
    card.value && (
      <div class="card-popup floating" role="status">
        <RuleCard key={card.value} card={charted ? { ...card.value, chart: null } : card.value} />
        <Button icon={X} label={t("card.dismiss")} onClick={close} />
      </div>
    )
  );
}
