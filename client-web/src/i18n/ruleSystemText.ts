/** Translates the rule system's words and phrases into the reader's language. */

import type { BarView, Phrase } from "../net/protocol";
import { fillTemplate, formatList, formatNumber, systemWord, t } from ".";

export type SystemText = string | Phrase;

/** Translates a key of the rule system's words, as `t` does for the client's. */
export function w(key: string, values: Record<string, string | number> = {}): string {
  const template = systemWord(key);
  return template === undefined ? t("system.unworded") : fillTemplate(template, values);
}

/** Returns the rule system's hint for a key, if it has one. */
export const hintFor = (key: string) => (systemWord(`${key}.hint`) ? w(`${key}.hint`) : undefined);

/** Renders a phrase, a plain string or a number in the reader's language. */
export function say(text: SystemText | number): string {
  if (typeof text === "number") return formatNumber(text);
  if (typeof text === "string") return text;
  const values = Object.entries(text.values).map(([name, value]) => {
    if (Array.isArray(value)) return [name, formatList(value.map(say))];
    return [name, value === null ? "?" : typeof value === "number" ? value : say(value)];
  });
  return w(text.key, Object.fromEntries(values));
}

/** Renders a phrase with a capital, since it may begin with a word such as "someone". */
export const sayCapitalised = (text: SystemText) =>
  typeof text === "string" ? text : say(text).replace(/^\p{Ll}/u, (first) => first.toUpperCase());

export const barLabel = ({ word, label }: BarView) => (word && systemWord(word) ? w(word) : label);
