/** What the rule system says, in the reader's language. */
import type { BarView, Phrase } from "../net/protocol";
import { fillTemplate, formatList, formatNumber, systemWord, t } from ".";

export type SystemText = string | Phrase;

export function w(key: string, values: Record<string, string | number> = {}): string {
  const template = systemWord(key);
  return template === undefined ? t("system.unworded") : fillTemplate(template, values);
}

export const hintFor = (key: string) => (systemWord(`${key}.hint`) ? w(`${key}.hint`) : undefined);

export function say(text: SystemText | number): string {
  if (typeof text === "number") return formatNumber(text);
  if (typeof text === "string") return text;
  const values = Object.entries(text.values).map(([name, value]) => {
    if (Array.isArray(value)) return [name, formatList(value.map(say))];
    return [name, value === null ? "?" : typeof value === "number" ? value : say(value)];
  });
  return w(text.key, Object.fromEntries(values));
}

/** A sentence that may begin with a word such as "someone". */
export const sayCapitalised = (text: SystemText) =>
  typeof text === "string" ? text : say(text).replace(/^\p{Ll}/u, (first) => first.toUpperCase());

export const barLabel = ({ word, label }: BarView) => (word && systemWord(word) ? w(word) : label);
