/** Tests of text folding and search. */

import { expect, test } from "vitest";
import cases from "../../../tests/fixtures/folding.json";
import { containsAllWords, foldText, searchWords } from "./textSearch";

test.each(cases.foldings)("$text folds as it does on the server", (given) => {
  expect(foldText(given.text)).toBe(given.folded);
});

test.each(cases.searches)("searching $text for $typed gives $found", ({ typed, text, found }) => {
  expect(containsAllWords(foldText(text), searchWords(typed))).toBe(found);
});
