import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../i18n";
import type { Card, CardLine, MessageView } from "../../net/protocol";
import { view } from "../../state/view";
import { chatLog } from "../chat/chatLog";
import { Message } from "../chat/Message";

const MOST_ITEMS = 6;
const MOST_LINES = 6;
const MORE: CardLine = { text: "…", tone: "plain", apart: false, figures: [] };

/** Nobody can scroll a stream: the dice stay, and the sums and the quieter lines go. */
function gist(card: Card): Card {
  const lines = card.lines.flatMap((line) => {
    const figures = line.figures.filter(({ roll }) => roll);
    const isSum = line.tone === "plain" && line.figures.length > 0 && !figures.length;
    if (!isSum) return { ...line, figures };
    // The last sum is what came of it all: a hit's damage, say.
    return line === card.lines.at(-1) ? line : [];
  });
  if (lines.length <= MOST_LINES) return { ...card, lines };
  const telling = lines.filter(({ tone }) => tone !== "plain");
  const kept = telling.length ? telling : lines;
  const cut = kept.length > MOST_LINES;
  return { ...card, lines: cut ? [...kept.slice(0, MOST_LINES - 1), MORE] : kept };
}

function isNews({ roll, inline, card, retracted, erased }: MessageView): boolean {
  return Boolean(roll || card || inline.length) && !retracted && !erased;
}

/** The present chapter's, newest first. */
export function RollTicker() {
  const list = useRef<HTMLElement>(null);
  const since = Math.max(0, ...Object.values(view.chapters.value).map(({ first }) => first));
  const latest = chatLog.value.filter((one) => one.seq >= since && isNews(one)).slice(-MOST_ITEMS);
  useLayoutEffect(() => {
    const column = list.current;
    if (!column) return;
    // An older item is shown whole or not at all.
    const seen = new IntersectionObserver(
      (changes) => {
        for (const { target, intersectionRatio } of changes)
          target.classList.toggle("cut", intersectionRatio < 0.98);
      },
      { root: column, threshold: 0.98 },
    );
    for (const item of column.children) seen.observe(item);
    return () => seen.disconnect();
  });
  return (
    <section ref={list} class="ticker" aria-label={t("broadcast.ticker")}>
      {latest.reverse().map((message) => (
        <div key={message.id} class="plate">
          <Message message={{ ...message, card: message.card && gist(message.card) }} />
        </div>
      ))}
    </section>
  );
}
