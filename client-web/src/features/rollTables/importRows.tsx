/** Fills a roll table's editor from a file or from pasted text. */

import { t } from "../../i18n";
import type { TableReading } from "../../net/protocol";
import { seatRequest } from "../../net/server";
import { createSignal } from "../../signals/createSignal";
import { openDialog } from "../../ui/Dialog";
import { toast } from "../../ui/toasts";
import { pageTitleOf, type TableValues, tableDrafts } from "../journalPages/openPageAndDrafts";
import { editTable, isBlankRow, toDraftRows } from "./drafts";
import { ImportLayoutDialog } from "./ImportLayoutDialog";
import { type ImportLayout, layoutQuery } from "./importLayout";

/** The rows that the last import left in its editor, and how to read its text another way. */
const [lastImport, setLastImport] = createSignal<{
  rows: TableValues["rows"];
  reread: () => void;
} | null>(null);

export { lastImport };

function readRows(content: Blob, layout: ImportLayout = {}): Promise<TableReading> {
  return seatRequest("POST", `tables/rows?${layoutQuery(layout)}`, content);
}

/** Puts the rows after those that the draft holds, once every question is answered. */
function appendRows(
  id: string,
  content: Blob,
  first: TableReading,
  given: ImportLayout = {},
): void {
  const kept = tableDrafts.all.value[id]?.values.rows.filter((row) => !isBlankRow(row)) ?? [];
  function ask(reading: TableReading, layout: ImportLayout): void {
    const read = (layout: ImportLayout) => readRows(content, layout);
    openDialog(<ImportLayoutDialog {...{ reading, layout, read, onAccept }} />);
  }
  function onAccept(reading: TableReading, layout: ImportLayout): void {
    const draft = tableDrafts.all.value[id];
    if (!draft) return;
    const { formula, weighted } = kept.length ? draft.values : reading;
    const rows = [...kept, ...toDraftRows(reading.rows)];
    tableDrafts.change(id, { formula, weighted, rows });
    setLastImport({ rows, reread: () => ask(reading, layout) });
    const [count, skipped] = [reading.rows.length, reading.headings.join(" / ")];
    toast(t(skipped ? "rolltable.readBut" : "rolltable.read", { count, skipped }));
  }
  (first.questions.length ? ask : onAccept)(first, given);
}

/** Adds the rows of a file or a paste to the draft `id`. */
export async function importRows(id: string, content: Blob): Promise<void> {
  const reading = await readRows(content);
  const { weighted = true, rows = [] } = tableDrafts.all.value[id]?.values ?? {};
  // In a table that already goes by ranges, the number before a result is a range.
  const goesByRanges = !weighted && !rows.every(isBlankRow);
  if (goesByRanges && reading.columns.join() === ",text") {
    const layout: ImportLayout = { columns: ["range", "text"] };
    appendRows(id, content, await readRows(content, layout), layout);
  } else appendRows(id, content, reading);
}

/** Opens the editor on a new table that holds a file's rows. */
export async function importTable(file: File): Promise<void> {
  const reading = await readRows(file);
  appendRows(editTable(undefined, { name: pageTitleOf(file) }), file, reading);
}
