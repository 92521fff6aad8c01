/** Tests of translation and formatting. */

import { expect, test } from "vitest";
import wording from "../../../tests/fixtures/wording.json";
import { Refusal } from "../net/refusal";
import {
  compareNames,
  explainError,
  fillTemplate,
  formatDuration,
  parseNumber,
  setLanguage,
} from ".";

const plain = (text) => text.replace(/\s/g, " ");

test.each(wording)("in $language, $template with $values is $text", (given) => {
  setLanguage(given.language);
  expect(fillTemplate(given.template, given.values)).toBe(given.text);
});

test("the page says which language it is in", () => {
  setLanguage("fr");
  expect(document.documentElement.lang).toBe("fr");
});

test.each([
  ["1,5", 1.5],
  ["1.5", 1.5],
  ["−3", -3],
  ["1\u202f200", 1200],
  ["", Number.NaN],
  ["1,2,3", Number.NaN],
  ["two", Number.NaN],
])("“%s” is read as %d", (typed, value) => {
  expect(parseNumber(typed)).toBe(value);
});

test("a duration leaves out its empty units", () => {
  setLanguage("fr");
  expect(plain(formatDuration(7201))).toBe("2 heures et 1 seconde");
});

test("names sort as people read them", () => {
  const sorted = ["Orc 10", "Zoé", "Orc 2", "élodie"].sort(compareNames);
  expect(sorted).toEqual(["élodie", "Orc 2", "Orc 10", "Zoé"]);
});

test("a refusal is worded in the reader's language, and an unknown one as it came", () => {
  setLanguage("fr");
  const refusal = new Refusal("too_fast", { seconds: 1.5 });
  expect(plain(explainError(refusal))).toBe("C’est trop à la fois. Réessayez dans 1,5 s.");
  expect(explainError(new Refusal("from_the_future", {}, "Not yet."))).toBe("Not yet.");
});
