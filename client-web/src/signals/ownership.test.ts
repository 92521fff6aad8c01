/**
 * A module shares state only as a ReadonlySignal, to which tsc refuses a write. These tests hold
 * the other half: that no writable signal leaves the module or the class that made it.
 */

import { expect, test } from "vitest";

const sources = import.meta.glob(["../**/*.{ts,tsx}", "!../**/*.test.ts"], {
  eager: true,
  query: "?raw",
  import: "default",
});

const WRITABLE = /\b(signal|useSignal|Signal)[<(]/;
/** A constant or a function that is not exported, or a private member. */
const PRIVATE = /^\s*(const (\w+|\[[^\]]*\])(:[^=]*)? = (?!\{)|function |private )/;

/** Gives the lines through which another module could get a writable signal. */
function leaks(source: string): string[] {
  const lines = source.split("\n").filter((line) => WRITABLE.test(line));
  const names = [...source.matchAll(/^const (\w+)\b[^=]*= signal[<(]/gm)].map((found) => found[1]);
  const exports = source.match(/^export (\{[^}]*\}|(const \w+ =|default) (\w+;|[{[][^;]*;))/gm);
  const holdsWritable = (text: string) =>
    names.some((name) => new RegExp(`\\b${name}\\b(?![.:])`).test(text));
  return [...lines.filter((line) => !PRIVATE.test(line)), ...(exports ?? []).filter(holdsWritable)];
}

test("no module shares a writable signal", () => {
  expect(Object.keys(sources)).toContain("../state/view.ts");
  const found = Object.entries(sources).flatMap(([path, source]) =>
    leaks(source).map((line) => `${path}: ${line}`),
  );
  expect(found).toEqual([]);
});

test.each([
  "export const open = signal(false);",
  "const open = signal(false);\nexport { open };",
  "const open = signal(false);\nexport const isOpen = open;",
  "const open = signal(false);\nexport const panel = { open };",
  "const panel = { open: signal(false) };",
  "export class Panel {\n  readonly open = signal(false);\n}",
  "interface Props {\n  open: Signal<boolean>;\n}",
  "export function make(): Signal<boolean> {}",
])("a leak is found in %j", (source) => {
  expect(leaks(source)).toHaveLength(1);
});
