/**
 * Reads the entries that the history tab lists, and keeps them up to date while it is on screen.
 */

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Entries, EntriesQuery, EntryView } from "../../net/protocol";
import { refreshOnChange } from "../../state/refreshOnChange";
import { snapshotCount, viewedSeat, viewSeq } from "../../state/view";
import { attempt } from "../../ui/toasts";
import { eventKeyOf, readEntries } from "../undo/entrySummaries";
import { reversalCount } from "../undo/reversals";

const PAGE_SIZE = 40;
/** How many entries past the moment shown a list begins, once it has had to move. */
const ENTRIES_AHEAD = 25;
const REFRESH_INTERVAL_MS = 300;
/** A page may be empty with more before it. After this many, the person must ask for more. */
const MAX_PAGES = 10;

async function readPages(
  args: EntriesQuery,
  count: number,
  wanted: () => boolean,
): Promise<Entries> {
  const entries: EntryView[] = [];
  let before = args.before ?? null;
  for (let pages = 0; pages < MAX_PAGES && entries.length < count && wanted(); pages += 1) {
    const limit = Math.min(count - entries.length, 100);
    const page = await readEntries({ ...args, before, limit });
    entries.push(...page.entries);
    before = page.before;
    if (before === null) break;
  }
  return { entries, before };
}

/** Tells whether an entry changes how earlier ones are listed, as an undo does. */
const altersOthers = (entry: EntryView) => eventKeyOf(entry).startsWith("deed.history.");

/**
 * Lists the entries that match `text`. With no text, the list moves to keep the entry `at` in it.
 */
export function useHistoryEntries(text: string, at: number | null) {
  const args = { text, as: viewedSeat.value };
  /** Entries from this one on are left out. */
  const ceiling = useSignal<number | null>(null);
  const top = text ? null : ceiling.value;
  const queryKey = JSON.stringify([args, snapshotCount.value]);
  const loadedPages = useSignal<(Entries & { queryKey: string; top: number | null }) | null>(null);
  const latestKey = useRef(queryKey);
  latestKey.current = queryKey;
  const listed = () => (loadedPages.value?.queryKey === queryKey ? loadedPages.value : null);

  useEffect(() => {
    let covered: number | null = null;
    return refreshOnChange(async (wanted) => {
      const head = viewSeq.value;
      const newEntries =
        covered === null ? null : await readEntries({ ...args, first: covered + 1 });
      const known = listed()?.top === top ? listed() : null;
      const next =
        newEntries && known && newEntries.before === null && !newEntries.entries.some(altersOthers)
          ? { ...known, entries: [...(top ? [] : newEntries.entries), ...known.entries] }
          : await readPages(
              { ...args, before: top },
              Math.max(known?.entries.length ?? 0, PAGE_SIZE),
              wanted,
            );
      if (!wanted()) return;
      covered = Math.max(head, next.entries[0]?.seq ?? 0);
      loadedPages.value = { ...next, queryKey, top };
    }, REFRESH_INTERVAL_MS);
  }, [queryKey, top, reversalCount.value]);

  const loaded = listed()?.top === top;
  const followed = useRef<number | null>(null);
  useEffect(() => {
    if (!loaded || text || followed.current === at) return;
    followed.current = at;
    const within = at !== null && (listed()?.before ?? 0) <= at && at < (top ?? Infinity);
    if (!within)
      ceiling.value = at === null || at + ENTRIES_AHEAD > viewSeq.value ? null : at + ENTRIES_AHEAD;
  }, [at, loaded, text]);

  async function loadMore(): Promise<void> {
    const before = listed()?.before;
    const page = await attempt(
      readPages({ ...args, before }, PAGE_SIZE, () => latestKey.current === queryKey),
    );
    const known = listed();
    if (!page || !known || known.before !== before) return;
    loadedPages.value = { ...known, ...page, entries: [...known.entries, ...page.entries] };
  }
  const toLatest = top === null ? undefined : () => (ceiling.value = null);
  return { listed: listed(), loadMore, toLatest };
}
