/** Tests of how masked tiles are fetched, kept and evicted. */

import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { awaitsTiles, MaskedTileCache } from "./maskedTileCache";

vi.mock("./tileLayout", () => ({ MAX_TILES: 4 }));

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A tile is its address, and comes when the test says so. */
function setUp() {
  const pending = new Map<string, PromiseWithResolvers<string>>();
  const dropped: string[] = [];
  onTestFinished(() => {
    tiles.close();
    for (const answer of pending.values()) answer.reject();
    return new Promise((resolve) => setTimeout(resolve));
  });
  const tiles = new MaskedTileCache<string>("top", {
    load(url) {
      const answer = Promise.withResolvers<string>();
      pending.set(url, answer);
      return answer.promise;
    },
    drop: (tile) => void dropped.push(tile),
  });
  async function settle(url: string, how: "resolve" | "reject" = "resolve") {
    const answer = pending.get(url);
    if (!answer) throw new Error(`${url} was not asked for`);
    pending.delete(url);
    answer[how](url);
    await vi.advanceTimersByTimeAsync(0);
  }
  const held = () => tiles.tiles().map(({ tile }) => tile);
  return { tiles, settle, dropped, held, asked: () => [...pending.keys()] };
}

async function showing() {
  const table = setUp();
  table.tiles.update("1", { top: "v", a: "v", b: "v", far: "v" }, ["a", "b", "unseen"]);
  for (const url of ["1/top/v", "1/a/v", "1/b/v"]) await table.settle(url);
  return table;
}

test("the overview comes first, then the listed tiles that are in the window", async () => {
  const { tiles, settle, asked } = setUp();
  tiles.update("1", { top: "v", a: "v", far: "v" }, ["a", "unseen"]);
  expect([asked(), tiles.share]).toEqual([["1/top/v"], 0]);
  await settle("1/top/v");
  expect(asked()).toEqual(["1/a/v"]);
  await settle("1/a/v");
  expect([asked(), tiles.share, tiles.upToDate]).toEqual([[], 1, true]);
});

test("a move fetches only the tiles that changed, and the old ones stay until all have come", async () => {
  const { tiles, settle, asked, held, dropped } = await showing();
  tiles.update("2", { top: "w", a: "v", b: "w", c: "w" }, ["c", "a", "b"]);
  expect(asked()).toEqual(["2/b/w", "2/c/w"]);
  await settle("2/b/w");
  expect(held()).toEqual(["1/top/v", "1/a/v", "1/b/v"]);
  await settle("2/c/w");
  expect([held(), dropped]).toEqual([["1/top/v", "1/a/v", "2/b/w", "2/c/w"], ["1/b/v"]]);
  await vi.advanceTimersByTimeAsync(1000);
  expect(asked()).toEqual(["2/top/w"]);
});

test("moves that come during a fetch are caught up with in one step", async () => {
  const { tiles, settle, asked } = await showing();
  for (const seq of "234") tiles.update(seq, { top: "v", a: seq, b: "v" }, ["a", "b"]);
  await settle("2/a/2");
  expect(asked()).toEqual(["4/a/4"]);
});

test("a tile that is no longer listed goes at once, and so does an outdated one out of sight", async () => {
  const { tiles, held } = await showing();
  tiles.update("2", { top: "v", b: "w" }, []);
  expect(held()).toEqual(["1/top/v"]);
});

test("the tiles that were wanted longest ago go when too many are held", async () => {
  const { tiles, settle, held } = await showing();
  const look = () => tiles.update("1", { top: "v", a: "v", b: "v", c: "v", d: "v" }, ["c", "d"]);
  look();
  for (const url of ["1/c/v", "1/d/v"]) await settle(url);
  look();
  expect(held()).toEqual(["1/top/v", "1/b/v", "1/c/v", "1/d/v"]);
});

test("a tile that fails keeps its former version, and is asked for again later", async () => {
  const { tiles, settle, asked, held } = await showing();
  tiles.update("2", { top: "v", a: "w", b: "v" }, ["a", "b"]);
  await settle("2/a/w", "reject");
  expect([asked(), held(), tiles.error]).toEqual([[], ["1/top/v", "1/a/v", "1/b/v"], "2/a/w"]);
  await vi.advanceTimersByTimeAsync(3000);
  await settle("2/a/w");
  expect([tiles.upToDate, tiles.error]).toEqual([true, null]);
});

test("an outdated list starts no fetch, so its successor's tiles come in one batch", async () => {
  const { tiles, asked } = await showing();
  tiles.update("1", { top: "v", a: "v", b: "v", far: "v" }, ["b", "far"], true);
  expect(asked()).toEqual([]);
  tiles.update("2", { top: "v", a: "v", b: "w", far: "w" }, ["b", "far"]);
  expect(asked()).toEqual(["2/b/w", "2/far/w"]);
});

test("a new overview asks for no frame while other tiles hide it", async () => {
  const { tiles, settle, held } = await showing();
  const before = tiles.arrivals.value;
  tiles.update("2", { top: "w", a: "v", b: "v" }, ["a", "b"]);
  await vi.advanceTimersByTimeAsync(1000);
  await settle("2/top/w");
  expect([held().at(-1), tiles.arrivals.value]).toEqual(["2/top/w", before]);
  tiles.update("3", { top: "x", a: "v", b: "v" }, ["top"]);
  await settle("3/top/x");
  expect(tiles.arrivals.value).toBe(before + 1);
});

test("tiles are awaited with no break from one batch to the next, until the last has come or failed", async () => {
  const told: boolean[] = [];
  const stop = awaitsTiles.subscribe((awaited) => told.push(awaited));
  const { tiles, settle } = await showing();
  tiles.update("2", { top: "v", a: "w", b: "v" }, ["a", "b"]);
  await settle("2/a/w", "reject");
  stop();
  expect(told).toEqual([false, true, false, true, false]);
});

test("closing drops every tile, those on their way too", async () => {
  const { tiles, settle, held, dropped } = await showing();
  tiles.update("2", { top: "v", a: "w", b: "v" }, ["a", "b"]);
  tiles.close();
  await settle("2/a/w");
  expect([held(), dropped]).toEqual([[], ["1/top/v", "1/a/v", "1/b/v", "2/a/w"]]);
});
