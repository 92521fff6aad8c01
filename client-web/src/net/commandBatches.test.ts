/** Tests of sending several commands as one entry. */

import { afterEach, expect, test, vi } from "vitest";
import { inOneEntry, sendAll } from "./commandBatches";
import { Refusal } from "./refusal";
import { connection } from "./server";

const answer = (result: unknown) => vi.spyOn(connection, "ask").mockResolvedValue(result);
afterEach(() => vi.restoreAllMocks());

test("several commands go as one batch, a single one as itself, and none not at all", async () => {
  const ask = answer({});
  const show = { name: "note.show", args: { id: "inn" } } as const;
  await sendAll([false, null]);
  await sendAll([show, false]);
  await sendAll([show, show]);
  expect(ask.mock.calls).toEqual([
    ["command", "note.show", { id: "inn" }],
    ["command", "batch", { commands: [show, show] }],
  ]);
});

test("tasks that prepare one after another share one entry, and each hears its own answer", async () => {
  const refused = [{ index: 1, code: "picture_not_found", message: "", values: {} }];
  const ask = answer({ results: [{ id: "n1" }, null, { id: "n3" }], refused });
  const heard: Record<string, string> = {};
  await inOneEntry(["inn", "unreadable", "erased", "map", "well"], async (name, send) => {
    try {
      await Promise.resolve();
      if (name === "unreadable") throw new Refusal("picture_damaged");
      heard[name] = name === "map" ? "no command" : (await send("note.create", { name })).id;
    } catch (error) {
      heard[name] = (error as Refusal).code;
    }
  });
  const commands = ["inn", "erased", "well"].map((name) => ({
    name: "note.create",
    args: { name },
  }));
  expect(ask.mock.calls).toEqual([["command", "batch", { commands, skip_refused: true }]]);
  expect(heard).toEqual({
    inn: "n1",
    unreadable: "picture_damaged",
    erased: "picture_not_found",
    map: "no command",
    well: "n3",
  });
});

test("when the whole batch is refused, every task hears of it", async () => {
  vi.spyOn(connection, "ask").mockRejectedValue(new Refusal("storage_failed"));
  const heard: string[] = [];
  await inOneEntry(["a", "b"], (name, send) =>
    send("note.create", { name }).catch(({ code }) => heard.push(code)),
  );
  expect(heard).toEqual(["storage_failed", "storage_failed"]);
});

test("what no single frame can hold is sent in halves", async () => {
  const ask = answer({ results: [{}, {}], refused: [] });
  ask.mockRejectedValueOnce(new Refusal("frame_too_large"));
  await inOneEntry([..."abcd"], (name, send) => send("note.create", { name }));
  expect(ask.mock.calls.map(([, , args]) => Object(args).commands.length)).toEqual([4, 2, 2]);
});
