/** Starts the draft of a roll table, from nothing or from a saved one. */
import type { RollTableView, RowView } from "../../net/protocol";
import {
  freshId,
  openPage,
  startTableDraft,
  type TableDraft,
} from "../journalPages/openPageAndDrafts";

export const TABLE_FILES = ".csv,.tsv,.txt";
export const BLANK_ROW = { text: "", range: "", weight: "1" };

export const isBlank = (row: TableDraft["rows"][number]) => !row.text.trim() && !row.range.trim();

export const typedRows = (rows: RowView[]) =>
  rows.map((row) => ({ ...row, weight: String(row.weight) }));

/** Gives the id of its draft. */
export function editTable(table?: RollTableView, given: Partial<TableDraft> = {}): string {
  const { id = freshId(), name = "", folder = "", weighted = true, revision = 0 } = table ?? {};
  const rows = table ? typedRows(table.rows) : [BLANK_ROW];
  const formula = table && !weighted ? table.formula : "";
  const base = { name, folder, formula, weighted, rows, revision };
  startTableDraft(id, { base, values: { ...base, ...given } });
  openPage({ kind: "table", id });
  return id;
}
