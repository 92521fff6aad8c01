import { expect, test } from "vitest";
import type { TableReading } from "../../net/protocol";
import { acceptProposals, layoutQuery } from "./importLayout";

test("only what was answered is sent, and an unanswered column stays blank", () => {
  expect(layoutQuery({})).toBe("");
  const query = layoutQuery({
    separator: "\t",
    columns: [null, "text"],
    lines: { 1: "skip", 4: "join", 7: "join" },
  });
  expect(Object.fromEntries(new URLSearchParams(query))).toEqual({
    separator: "\t",
    columns: ",text",
    join: "4,7",
    skip: "1",
  });
});

test("accepting takes the proposals for lines, keeps the user's own, and answers no column", () => {
  const reading = {
    separator: "start",
    lines: [1, 2, 3].map((number) => ({ number, role: "join" })),
    questions: [
      { code: "column", at: 1 },
      { code: "line", at: 2 },
      { code: "line", at: 3 },
    ],
  } as TableReading;
  expect(acceptProposals({ lines: { 3: "skip" } }, reading)).toEqual({
    separator: "start",
    lines: { 2: "join", 3: "skip" },
  });
});
