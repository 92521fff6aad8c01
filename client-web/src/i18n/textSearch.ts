/** Text search that ignores case and accents, and safe truncation. */

/** Returns the first `count` characters. `String.slice` could cut one in two. */
export const truncate = (text: string, count: number) => [...text].slice(0, count).join("");

const PLAIN_FORMS: Record<string, string> = Object.fromEntries(
  Object.entries({
    ...{ œ: "oe", æ: "ae", ß: "ss", þ: "th", ø: "o", ł: "l", đð: "d", ħ: "h", ı: "i", ς: "σ" },
    ...{ "‘’ʼ": "'", "“”„«»": '"', "‐‒–—−": "-" },
  }).flatMap(([letters, plain]) => [...letters].map((letter) => [letter, plain])),
);

/**
 * The text as a plain keyboard types it: no case, accents, ligatures or typographic signs.
 * The server's `table/letters.py` does the same.
 */
export const foldText = (text: string) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{Mn}\p{Cf}]/gu, "")
    .replace(/\P{ASCII}/gu, (letter) => PLAIN_FORMS[letter] ?? letter);

/** The folded words that a search box asks for. */
export const searchWords = (typed: string) => foldText(typed).split(/\s+/).filter(Boolean);

/** Whether a folded text holds all these words, in any order. */
export const containsAllWords = (text: string, words: string[]) =>
  words.every((word) => text.includes(word));
