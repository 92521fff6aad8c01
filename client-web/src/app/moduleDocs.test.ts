/** Tests that every module of the client opens with a doc comment. */

import { expect, test } from "vitest";

const sources = import.meta.glob(["../**/*.{ts,tsx}", "!../**/*.test.ts", "!../net/protocol.ts"], {
  eager: true,
  query: "?raw",
  import: "default",
});

test("every module opens with a doc comment that says what it is", () => {
  expect(Object.keys(sources)).toContain("../state/view.ts");
  const undocumented = Object.keys(sources).filter(
    (path) => !/^\/\*\*[\s*]+\w/.test(sources[path]),
  );
  expect(undocumented).toEqual([]);
});
