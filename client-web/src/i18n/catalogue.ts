/** Every sentence of the client in each language, gathered from the parts that declare them. */

import { en, refusalsEn } from "./en";
import { fr, refusalsFr } from "./fr";

/** One part's sentences. The English of the server's refusals comes from the server. */
interface Words {
  en?: Record<string, string>;
  fr?: Record<string, string>;
  refusalsFr?: Record<string, string>;
}

/** The words by part. `app/words.ts` adds those that this folder cannot import, for tsc to know. */
export interface Catalogue {
  common: { en: typeof en; refusalsFr: typeof refusalsFr };
}

type KeysIn<Part, Table extends keyof Words> =
  Part extends Record<Table, infer Sentences> ? keyof Sentences : never;
export type Key = KeysIn<Catalogue[keyof Catalogue], "en">;
type UntranslatedRefusal = Exclude<
  keyof typeof refusalsEn,
  KeysIn<Catalogue[keyof Catalogue], "refusalsFr">
>;

// This fails with the codes of the refusals that no `fr.ts` words.
({}) satisfies Record<UntranslatedRefusal, string>;

export const sentences = { en: { ...en }, fr: { ...fr } } as Record<
  "en" | "fr",
  Record<Key, string>
>;
export const refusals: Record<"en" | "fr", Record<string, string>> = {
  en: refusalsEn,
  fr: { ...refusalsFr },
};

export function addWords(words: Words): void {
  Object.assign(sentences.en, words.en);
  Object.assign(sentences.fr, words.fr);
  Object.assign(refusals.fr, words.refusalsFr);
}
