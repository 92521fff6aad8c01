/** The column of a broadcast that shows the latest rolls and rule cards. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../i18n";
import type { Card, CardLine, MessageView } from "../../net/protocol";
import { view } from "../../state/view";
import { ChatMessage } from "../chat/ChatMessage";
import { chatLog } from "../chat/chatLog";

const MAX_ITEMS = 6;
const MAX_LINES = 6;
const ELLIPSIS_LINE: CardLine = { text: "…", tone: "plain", apart: false, figures: [] };

/**
 * Shortens a card, since nobody can scroll a stream: the dice stay, and the sums and plain lines
 * go.
 */
function abridgeCard(card: Card): Card {
  const lines = card.lines.flatMap((line) => {
    const figures = line.figures.filter(({ roll }) => roll);
    const isSum = line.tone === "plain" && line.figures.length > 0 && !figures.length;
    if (!isSum) return { ...line, figures };
    // The last sum is the card's result, such as a hit's damage.
    return line === card.lines.at(-1) ? line : [];
  });
  if (lines.length <= MAX_LINES) return { ...card, lines };
  const emphasised = lines.filter(({ tone }) => tone !== "plain");
  const kept = emphasised.length ? emphasised : lines;
  const cut = kept.length > MAX_LINES;
  return { ...card, lines: cut ? [...kept.slice(0, MAX_LINES - 1), ELLIPSIS_LINE] : kept };
}

function isTickerItem({ roll, inline, card, retracted, erased }: MessageView): boolean {
  return Boolean(roll || card || inline.length) && !retracted && !erased;
}

/** Lists the rolls and cards of the current chapter, newest first. */
export function RollTicker() {
  const list = useRef<HTMLElement>(null);
  const since = Math.max(0, ...Object.values(view.chapters.value).map(({ first }) => first));
  const latest = chatLog.value
    .filter((message) => message.seq >= since && isTickerItem(message))
    .slice(-MAX_ITEMS);
  useLayoutEffect(() => {
    const column = list.current;
    if (!column) return;
    // An older item is shown whole or not at all.
    const observer = new IntersectionObserver(
      (changes) => {
        for (const { target, intersectionRatio } of changes)
          target.classList.toggle("cut", intersectionRatio < 0.98);
      },
      { root: column, threshold: 0.98 },
    );
    for (const item of column.children) observer.observe(item);
    return () => observer.disconnect();
  });
  return (
    <section ref={list} class="ticker" aria-label={t("broadcast.ticker")}>
      {latest.reverse().map((message) => (
        <div key={message.id} class="label-box">
          <ChatMessage message={{ ...message, card: message.card && abridgeCard(message.card) }} />
        </div>
      ))}
    </section>
  );
}
