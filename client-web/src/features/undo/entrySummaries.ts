/** Reads log entries, and summarises entries and messages in one line. */

import { formatNumber, t } from "../../i18n";
import { sayCapitalised, w } from "../../i18n/ruleSystemText";
import { truncate } from "../../i18n/textSearch";
import type { EntriesQuery, EntryView, MessageView } from "../../net/protocol";
import { query } from "../../net/server";

const MAX_QUOTE_LENGTH = 80;

export const readEntries = (args: EntriesQuery) => query("history.entries", args);

/**
 * Reads one entry. It gives undefined if the reader may not see it, which is no reason to hide a
 * command's result.
 */
export const entryAt = (seq: number): Promise<EntryView | undefined> =>
  readEntries({ before: seq + 1, first: seq }).then(
    ({ entries }) => entries[0],
    () => undefined,
  );

/** Gives a message in one line: its card's title, its roll or its text. */
export function messageSummary({ erased, card, roll, text }: MessageView): string {
  if (erased) return t("message.erased");
  if (card) return sayCapitalised(card.title);
  return roll ? `${roll.formula} = ${formatNumber(roll.total)}` : text;
}

/** Gives a card's outcome: its last line whose tone is good or bad. */
export function cardOutcome({ card }: MessageView): string | undefined {
  const line = card?.lines.findLast(({ tone }) => tone === "good" || tone === "bad");
  return line && sayCapitalised(line.text);
}

/** Gives what an entry's message said, unless it is a card, which already names the entry. */
export const quoteOf = ({ message }: EntryView) =>
  message && !message.card ? messageSummary(message) : undefined;

export function shortenQuote(text: string): string {
  const start = truncate(text, MAX_QUOTE_LENGTH);
  return start === text ? text : `${start}…`;
}

export function describeEntry(entry: EntryView): string {
  const [what, quote] = [sayCapitalised(entry.text), quoteOf(entry)];
  return quote ? t("entry.quoted", { what, quote: shortenQuote(quote) }) : what;
}

/** Gives the phrase key of an entry's event, without the record that it was about. */
export function eventKeyOf({ text }: EntryView): string {
  if (typeof text === "string") return "";
  const { deed } = text.values;
  return text.key === "deed.about" && deed && typeof deed === "object" && "key" in deed
    ? deed.key
    : text.key;
}

/**
 * Gives an entry's title. An undo or a redo is named after the action that it goes back to, if that
 * is in `among`.
 */
export function entryTitle(entry: EntryView, among: EntryView[]): string {
  let action: EntryView | undefined = entry;
  while (action?.target) action = among.find(({ seq }) => seq === action?.target);
  if (!action || action === entry) return sayCapitalised(entry.text);
  return t("entry.reversing", { deed: w(eventKeyOf(entry)), what: describeEntry(action) });
}
