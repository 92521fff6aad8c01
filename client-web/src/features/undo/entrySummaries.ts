/** Entries and messages in a line of words. */

import { formatNumber, t } from "../../i18n";
import { sayCapitalised, w } from "../../i18n/ruleSystemText";
import { truncate } from "../../i18n/textSearch";
import type { EntriesQuery, EntryView, MessageView } from "../../net/protocol";
import { query } from "../../net/server";

const LONGEST_QUOTE = 80;

export const readEntries = (args: EntriesQuery) => query("history.entries", args);

/** Undefined if the reader may not see it, which is no reason to hide what came of a command. */
export const entryAt = (seq: number): Promise<EntryView | undefined> =>
  readEntries({ before: seq + 1, first: seq }).then(
    ({ entries }) => entries[0],
    () => undefined,
  );

export function gist({ erased, card, roll, text }: MessageView): string {
  if (erased) return t("message.erased");
  if (card) return sayCapitalised(card.title);
  return roll ? `${roll.formula} = ${formatNumber(roll.total)}` : text;
}

/** How a card turned out: its last line of good or bad news. */
export function upshot({ card }: MessageView): string | undefined {
  const line = card?.lines.findLast(({ tone }) => tone === "good" || tone === "bad");
  return line && sayCapitalised(line.text);
}

/** What was said, unless the entry is already named after it. */
export const quoteOf = ({ message }: EntryView) =>
  message && !message.card ? gist(message) : undefined;

export function shortened(text: string): string {
  const start = truncate(text, LONGEST_QUOTE);
  return start === text ? text : `${start}…`;
}

export function describe(entry: EntryView): string {
  const [what, quote] = [sayCapitalised(entry.text), quoteOf(entry)];
  return quote ? t("entry.quoted", { what, quote: shortened(quote) }) : what;
}

/** The key of what was done, whatever it was done to. */
export function deedOf({ text }: EntryView): string {
  if (typeof text === "string") return "";
  const { deed } = text.values;
  return text.key === "deed.about" && deed && typeof deed === "object" && "key" in deed
    ? deed.key
    : text.key;
}

/** An undo or a redo is named after the action that it goes back to, if that one is at hand. */
export function titleOf(entry: EntryView, among: EntryView[]): string {
  let action: EntryView | undefined = entry;
  while (action?.target) action = among.find(({ seq }) => seq === action?.target);
  if (!action || action === entry) return sayCapitalised(entry.text);
  return t("entry.reversing", { deed: w(deedOf(entry)), what: describe(action) });
}
