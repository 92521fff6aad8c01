/** Tests of how edits show during a drag and until the server answers. */

import { expect, test, vi } from "vitest";
import { Refusal } from "../net/refusal";
import { toasts } from "../ui/toasts";
import { optimisticEdits, withEdits } from "./optimisticEdits";

const PIN = { id: "pin", x: 0, name: "Well" };

/** A pin that can be dragged, on a server that answers when the test says so. */
function draggablePin() {
  const edits = optimisticEdits();
  const commands = [];
  function send(moves) {
    const command = { moves };
    const answer = new Promise((accept, refuse) => Object.assign(command, { accept, refuse }));
    command.done = edits.showUntil(moves, answer);
    commands.push(command);
  }
  function dragTo(x) {
    const stroke = edits.drag((to) => [{ id: "pin", x: to.x }], send);
    stroke.move({ x, y: 0 });
    return stroke;
  }
  function dropAt(x) {
    const stroke = dragTo(x);
    stroke.end();
    stroke.clear();
    return commands.at(-1);
  }
  return { commands, dragTo, dropAt, shownX: () => withEdits(PIN, edits.all.value).x };
}

test("a dropped thing stays where it was put until the server answers", async () => {
  const { dropAt, shownX } = draggablePin();
  const command = dropAt(3);
  expect([command.moves, shownX()]).toEqual([[{ id: "pin", x: 3 }], 3]);
  command.accept();
  await command.done;
  expect(shownX()).toBe(0);
});

test("a refusal puts it back, and says why", async () => {
  const { dropAt, shownX } = draggablePin();
  const command = dropAt(3);
  command.refuse(new Refusal("read_only"));
  await command.done;
  expect([shownX(), toasts.value.map(({ tone }) => tone)]).toEqual([0, ["error"]]);
});

test("a cancelled drag sends nothing, and leaves an earlier drop in place", () => {
  const { commands, dragTo, dropAt, shownX } = draggablePin();
  dropAt(3);
  const stroke = dragTo(5);
  expect(shownX()).toBe(5);
  stroke.clear();
  expect([commands.length, shownX()]).toEqual([1, 3]);
});

test("the answer to one drop disturbs neither the next drop nor a drag", async () => {
  const { dragTo, dropAt, shownX } = draggablePin();
  const [first, second] = [dropAt(3), dropAt(4)];
  first.accept();
  await first.done;
  expect(shownX()).toBe(4);
  dragTo(5);
  second.accept();
  await second.done;
  expect(shownX()).toBe(5);
});

test("a drag that holds nothing drops nothing", () => {
  const drop = vi.fn();
  const stroke = optimisticEdits().drag(() => [], drop);
  stroke.move({ x: 1, y: 1 });
  stroke.end();
  expect(drop).not.toHaveBeenCalled();
});

test("equal edits of two commands are each shown until their own answer", async () => {
  const erasures = optimisticEdits();
  void erasures.showUntil(["line"], new Promise(() => {}));
  await erasures.showUntil(["line"], Promise.resolve());
  expect(erasures.all.value).toEqual(["line"]);
});

test("edits of different fields add up, and a record without any stays the same object", () => {
  const edits = [
    { id: "pin", x: 2 },
    { id: "pin", name: "Inn" },
  ];
  expect(withEdits(PIN, edits)).toEqual({ id: "pin", x: 2, name: "Inn" });
  expect(withEdits(PIN, [{ id: "other", x: 2 }])).toBe(PIN);
});
