/** Tests the button that advances an encounter. */

import { h, render } from "preact";
import { act } from "preact/test-utils";
import { afterEach, expect, test, vi } from "vitest";
import type { EncounterView } from "../../net/protocol";
import { me } from "../../state/session";
import { applySnapshot } from "../../state/view";
import { NextTurnButton } from "./NextTurnButton";

vi.mock("../../state/useQuery", () => ({ useQuery: () => ({}) }));
afterEach(() => void vi.useRealTimers());

const pause = (paused: boolean) =>
  act(() => {
    applySnapshot({ seq: 1, view: { stage: { stage: { id: "stage", scene: null, paused } } } });
  });

test.each([
  ["player", true],
  ["gm", false],
] as const)("a pause disables the button of a %s: %s", async (role, disabled) => {
  vi.useFakeTimers();
  me.value = { seat: "seat", role, watch: null };
  const encounter = { id: "fight", turn: 1, next: "End the turn" } as unknown as EncounterView;
  const root = document.createElement("div");
  await pause(true);
  await act(() => render(h(NextTurnButton, { encounter }), root));
  await act(() => void vi.runAllTimers());
  expect(root.querySelector("button")?.disabled).toBe(disabled);
  await pause(false);
  expect(root.querySelector("button")?.disabled).toBe(false);
});
