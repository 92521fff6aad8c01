/** Starts the draft of a roll table, from nothing or from a saved one. */
import type { RollTableView, RowView } from "../../net/protocol";
import {
  newDraftId,
  openPage,
  type TableValues,
  tableDrafts,
} from "../journalPages/openPageAndDrafts";

export const TABLE_FILES = ".csv,.tsv,.txt";
export const BLANK_ROW = { text: "", range: "", weight: "1" };

export const isBlankRow = (row: TableValues["rows"][number]) =>
  !row.text.trim() && !row.range.trim();

export const toDraftRows = (rows: RowView[]) =>
  rows.map((row) => ({ ...row, weight: String(row.weight) }));

/** Opens the editor on a table, or on a new one, and gives the id of its draft. */
export function editTable(table?: RollTableView, given: Partial<TableValues> = {}): string {
  const { id = newDraftId(), name = "", folder = "", weighted = true, revision = 0 } = table ?? {};
  const rows = table ? toDraftRows(table.rows) : [BLANK_ROW];
  const formula = table && !weighted ? table.formula : "";
  tableDrafts.start(id, { name, folder, formula, weighted, rows, revision }, given);
  openPage({ kind: "table", id });
  return id;
}
