/** Tests that every feature's kit and sentences are registered and consistent. */

import { expect, test, vi } from "vitest";
import { refusals, sentences } from "../i18n/catalogue";

import list from "./kits?raw";
import "./kits";
import "./words";

// The map asks this class what it can do as it loads, and happy-dom has none.
vi.hoisted(() => vi.stubGlobal("CanvasRenderingContext2D", class {}));

const parts = import.meta.glob("../**/en.ts", { eager: true, import: "en" });

test("every feature's kit is listed", () => {
  const folders = Object.keys(import.meta.glob("../features/*/*.ts*")).map(
    (path) => path.split("/")[2],
  );
  const listed = [...list.matchAll(/features\/(\w+)\/kit/g)].map((found) => found[1]);
  expect(listed.toSorted()).toEqual([...new Set(folders)].sort());
});

test("every folder's sentences are in the catalogue, and no key is in two folders", () => {
  const keys = Object.values(parts).flatMap(Object.keys);
  expect(keys.toSorted()).toEqual(Object.keys(sentences.en).sort());
});

test("no French sentence shows a value that its English one does not", () => {
  const names = (text) => [...text.matchAll(/\{(\w+)\}/g)].map((found) => found[1]);
  const strays = (english, french) =>
    Object.keys(english).filter((key) =>
      names(french[key]).some((name) => !names(english[key]).includes(name)),
    );
  expect([...strays(sentences.en, sentences.fr), ...strays(refusals.en, refusals.fr)]).toEqual([]);
});
