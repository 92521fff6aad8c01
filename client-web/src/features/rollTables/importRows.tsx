/** Filling a roll table's editor from a file or a paste. */

import { t } from "../../i18n";
import { request } from "../../net/http";
import type { TableReading } from "../../net/protocol";
import { connection } from "../../net/server";
import { createSignal } from "../../signals/createSignal";
import { openDialog } from "../../ui/Dialog";
import { toast } from "../../ui/toasts";
import {
  pageTitleOf,
  type TableDraft,
  tableDrafts,
  updateTableDraft,
} from "../journalPages/openPageAndDrafts";
import { editTable, isBlank, typedRows } from "./drafts";
import { ImportLayoutDialog } from "./ImportLayoutDialog";
import { type Layout, layoutQuery } from "./importLayout";

/** The rows that the last import left in its editor, and how to read its text another way. */
const [lastImport, setLastImport] = createSignal<{
  rows: TableDraft["rows"];
  reread: () => void;
} | null>(null);

export { lastImport };

function readRows(content: Blob, layout: Layout = {}): Promise<TableReading> {
  return request(connection.token, "POST", `tables/rows?${layoutQuery(layout)}`, content);
}

/** Puts the rows after those that the draft holds, once every question is answered. */
function offer(id: string, content: Blob, first: TableReading, given: Layout = {}): void {
  const kept = tableDrafts.value[id]?.values.rows.filter((row) => !isBlank(row)) ?? [];
  function ask(reading: TableReading, layout: Layout): void {
    const read = (layout: Layout) => readRows(content, layout);
    openDialog(<ImportLayoutDialog {...{ reading, layout, read, use }} />);
  }
  function use(reading: TableReading, layout: Layout): void {
    const draft = tableDrafts.value[id];
    if (!draft) return;
    const { formula, weighted } = kept.length ? draft.values : reading;
    const rows = [...kept, ...typedRows(reading.rows)];
    const values = { ...draft.values, formula, weighted, rows };
    updateTableDraft(id, { ...draft, values });
    setLastImport({ rows, reread: () => ask(reading, layout) });
    const [count, skipped] = [reading.rows.length, reading.headings.join(" / ")];
    toast(t(skipped ? "rolltable.readBut" : "rolltable.read", { count, skipped }));
  }
  (first.questions.length ? ask : use)(first, given);
}

export async function addRows(id: string, content: Blob): Promise<void> {
  const reading = await readRows(content);
  const { weighted = true, rows = [] } = tableDrafts.value[id]?.values ?? {};
  // In a table that already goes by ranges, the number before a result is one.
  const goesByRanges = !weighted && !rows.every(isBlank);
  if (goesByRanges && reading.columns.join() === ",text") {
    const layout: Layout = { columns: ["range", "text"] };
    offer(id, content, await readRows(content, layout), layout);
  } else offer(id, content, reading);
}

export async function importTable(file: File): Promise<void> {
  const reading = await readRows(file);
  offer(editTable(undefined, { name: pageTitleOf(file) }), file, reading);
}
