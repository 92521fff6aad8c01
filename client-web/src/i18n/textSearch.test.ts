import { expect, test } from "vitest";
import cases from "../../../tests/fixtures/folding.json";
import { folded, holdsAll, searchWords } from "./textSearch";

test.each(cases.foldings)("$text folds as it does on the server", (given) => {
  expect(folded(given.text)).toBe(given.folded);
});

test.each(cases.searches)("searching $text for $typed gives $found", ({ typed, text, found }) => {
  expect(holdsAll(folded(text), searchWords(typed))).toBe(found);
});
