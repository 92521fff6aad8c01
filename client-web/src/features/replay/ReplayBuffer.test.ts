import { beforeEach, expect, test, vi } from "vitest";
import { query } from "../../net/server";
import { EMPTY_VIEW } from "../../state/viewDeltas";
import { ReplayBuffer } from "./ReplayBuffer";

vi.mock("../../net/server", () => ({ query: vi.fn() }));
beforeEach(() => void query.mockReset());

const START = { seq: 0, time: 0, view: { ...EMPTY_VIEW, tokens: { a: { x: 0 } } } };
const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** A log of `head` entries, read `page` at a time. Those in `seen` put the token at their seq. */
function serve(seen, head, page) {
  query.mockImplementation(async (_, { after }) => {
    const until = Math.min(after + page, head);
    const steps = seen
      .filter((seq) => after < seq && seq <= until)
      .map((seq) => ({ seq, time: seq * 10, ops: [["patch", "tokens", "a", { x: seq }]] }));
    return { steps, until, more: until < head };
  });
}

const asked = () => query.mock.calls.map(([, { after }]) => after);

test("it steps to the next entry that this seat saw, however many pages away", async () => {
  serve([2, 25], 30, 10);
  const buffer = new ReplayBuffer(START, "anne");
  expect(await buffer.after(0, 30)).toMatchObject({ seq: 2, time: 20 });
  expect((await buffer.after(2, 30)).view.tokens).toEqual({ a: { x: 25 } });
  expect(await buffer.after(25, 30)).toBeNull();
  expect(query.mock.calls).toEqual(
    [0, 10, 20].map((after) => ["history.steps", { after, as: "anne" }]),
  );
});

test("it stops at the last entry asked for, though it holds later ones", async () => {
  serve([2, 8], 10, 10);
  const buffer = new ReplayBuffer(START, null);
  expect(await buffer.after(2, 7)).toBeNull();
  expect((await buffer.after(2, 8)).seq).toBe(8);
});

test("it gives up when the server has no more to give", async () => {
  serve([], 5, 10);
  expect(await new ReplayBuffer(START, null).after(0, 9)).toBeNull();
  expect(asked()).toEqual([0, 5]);
});

test("it fetches ahead only once fewer than 12 frames are left", async () => {
  serve(upTo(60), 60, 20);
  const buffer = new ReplayBuffer(START, null);
  await buffer.after(7, 60);
  expect(asked()).toEqual([0]);
  await buffer.after(8, 60);
  expect(asked()).toEqual([0, 20]);
});

test("two steps asked at once share one request", async () => {
  serve(upTo(5), 5, 10);
  const buffer = new ReplayBuffer(START, null);
  const frames = await Promise.all([buffer.after(0, 5), buffer.after(1, 5)]);
  expect([frames.map((frame) => frame.seq), asked()]).toEqual([[1, 2], [0]]);
});

test("a failed request is told, and is made again at the next step", async () => {
  serve([3], 5, 10);
  query.mockRejectedValueOnce(new Error("offline"));
  const buffer = new ReplayBuffer(START, null);
  await expect(buffer.after(0, 5)).rejects.toThrow("offline");
  expect((await buffer.after(0, 5)).seq).toBe(3);
});

test("it steps back without asking, from any entry that shows a frame", async () => {
  serve([2, 8], 10, 10);
  const buffer = new ReplayBuffer(START, null);
  await buffer.after(0, 10);
  expect([9, 8, 5, 1].map((seq) => buffer.before(seq)?.seq)).toEqual([2, 2, 0, undefined]);
  expect(buffer.before(2).view).toBe(START.view);
  expect(asked()).toEqual([0]);
});

test("it remembers the last 400 frames", async () => {
  serve(upTo(500), 500, 100);
  const buffer = new ReplayBuffer(START, null);
  await buffer.after(499, 500);
  expect([buffer.before(102)?.seq, buffer.before(101)]).toEqual([101, undefined]);
});
