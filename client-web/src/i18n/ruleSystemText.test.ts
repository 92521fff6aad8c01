/** Tests of how the rule system's phrases are rendered. */

import { beforeEach, expect, test } from "vitest";
import { setLanguage, setSystemWords, t } from ".";
import { say, sayCapitalised } from "./ruleSystemText";

const phrase = (key, values = {}) => ({ key, values });

beforeEach(() => {
  const fr = { hit: "{who} inflige {harm} à {whom}", someone: "quelqu’un", orc: "l’orque" };
  setSystemWords({ en: {}, fr });
  setLanguage("fr");
});

test("a phrase's values may be numbers, phrases and lists of them", () => {
  const hit = phrase("hit", { who: "Anne", harm: 2.5, whom: [phrase("orc"), "Sam"] });
  expect(say(hit)).toBe("Anne inflige 2,5 à l’orque et Sam");
});

test("a value that the reader may not know is a question mark", () => {
  expect(say(phrase("hit", { who: "Anne", harm: null, whom: "Sam" }))).toBe("Anne inflige ? à Sam");
});

test("a sentence of the rules begins with a capital, and what a person typed stays as typed", () => {
  expect([sayCapitalised(phrase("someone")), sayCapitalised("orc")]).toEqual(["Quelqu’un", "orc"]);
});

test.each(["missing", "constructor"])("the key “%s”, which has no word, is not shown", (key) => {
  expect(say(phrase(key))).toBe(t("system.unworded"));
});
