import { expect, test, vi } from "vitest";

vi.mock("../../net/server", async () => ({
  seatKey: (await import("@preact/signals")).signal(null),
}));

async function load(seat: string) {
  vi.resetModules();
  const { seatKey } = await import("../../net/server");
  const module = await import("./rollMode");
  seatKey.value = seat;
  return module;
}

test("the roll mode comes back after a reload, for its own seat alone", async () => {
  (await load("world.anne")).chooseRollMode("gm");
  expect((await load("world.anne")).rollMode.value).toBe("gm");
  expect((await load("world.eloi")).rollMode.value).toBe("public");
});
