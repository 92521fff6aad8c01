/** Tests of the names that are made from a file's name. */

import { expect, test } from "vitest";
import { stemOf, titleOf } from "./fileNames";

test.each([stemOf, titleOf])("a long name is not cut in the middle of a character", (nameOf) => {
  const start = "a".repeat(199);
  expect(nameOf(new File([], `${start}🐉🐉.png`))).toBe(`${start}🐉`);
});
