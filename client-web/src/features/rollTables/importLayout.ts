/** The layout of an imported roll table, as the user describes it and as the server is told. */
import type { SourceLine, TableReading } from "../../net/protocol";

export type ColumnRole = TableReading["columns"][number];
export type LineRole = SourceLine["role"];

export interface ImportLayout {
  separator?: string;
  columns?: ColumnRole[];
  /** The role of each line, by its number. */
  lines?: Record<number, LineRole>;
}

export const LINE_ROLES: LineRole[] = ["row", "join", "skip"];

export function layoutQuery({ separator, columns, lines = {} }: ImportLayout): string {
  const withRole = (role: LineRole) => Object.keys(lines).filter((at) => lines[+at] === role);
  const parts: [string, string | undefined][] = [
    ["separator", separator],
    ["columns", columns?.map((role) => role ?? "").join()],
    ...LINE_ROLES.map((role): [string, string] => [role, withRole(role).join()]),
  ];
  const given = parts.filter((part): part is [string, string] => Boolean(part[1]));
  return new URLSearchParams(given).toString();
}

/** Gives the numbers of the lines that the server has a question about. */
export const askedLines = ({ questions }: TableReading) =>
  new Set(questions.flatMap(({ code, at }) => (code === "line" || code === "letters" ? at : [])));

/** Adds to a layout what the reading proposes for each question that has a proposal. */
export function acceptProposals(layout: ImportLayout, reading: TableReading): ImportLayout {
  const asked = askedLines(reading);
  const proposals = reading.lines.filter(({ number }) => asked.has(number));
  const lines = Object.fromEntries(proposals.map(({ number, role }) => [number, role]));
  return { ...layout, separator: reading.separator, lines: { ...lines, ...layout.lines } };
}
