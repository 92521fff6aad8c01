/** Entries and messages in a line of words. */
import { formatNumber, t } from "../i18n";
import { sentence } from "../i18n/words";
import type { Entries, EntriesQuery, EntryView, MessageView } from "../net/protocol";
import { query } from "../state/session";

const LONGEST_QUOTE = 80;

export const readEntries = (args: EntriesQuery) =>
  query<Entries, "history.entries">("history.entries", args);

/** Undefined if the reader may not see it, which is no reason to hide what came of a command. */
export const entryAt = (seq: number): Promise<EntryView | undefined> =>
  readEntries({ before: seq + 1, first: seq }).then(
    ({ entries }) => entries[0],
    () => undefined,
  );

export function gist({ erased, card, roll, text }: MessageView): string {
  if (erased) return t("message.erased");
  if (card) return sentence(card.title);
  return roll ? `${roll.formula} = ${formatNumber(roll.total)}` : text;
}

/** What was said, unless the entry is already named after it. */
export const quoteOf = ({ message }: EntryView) =>
  message && !message.card ? gist(message) : undefined;

export function describe(entry: EntryView): string {
  const letters = [...(quoteOf(entry) ?? "")];
  if (!letters.length) return sentence(entry.text);
  const quote = letters.slice(0, LONGEST_QUOTE).join("") + (letters[LONGEST_QUOTE] ? "…" : "");
  return t("entry.quoted", { what: sentence(entry.text), quote });
}

/** The key of what was done, and what it was done to. */
export function deedOf({ text }: EntryView) {
  if (typeof text === "string") return { key: "", names: [] };
  const { deed, names } = text.values;
  const about = text.key === "deed.about" && deed && typeof deed === "object" && "key" in deed;
  return { key: about ? deed.key : text.key, names: about && Array.isArray(names) ? names : [] };
}
