/** The entries that the list of history shows, kept up to date while it is on screen. */

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Entries, EntriesQuery, EntryView } from "../../net/protocol";
import { refreshOnChange } from "../../state/refreshOnChange";
import { snapshotCount, viewedSeat, viewSeq } from "../../state/view";
import { attempt } from "../../ui/toasts";
import { deedOf, readEntries } from "../undo/entrySummaries";
import { reversals } from "../undo/reversals";

const PAGE = 40;
/** How many entries past the moment shown a list begins, once it has had to move. */
const AHEAD = 25;
const REST_MS = 300;
/** A page may be empty with more before it. After this many, the person decides whether to go on. */
const MOST_PAGES = 10;

async function gather(asked: EntriesQuery, count: number, wanted: () => boolean): Promise<Entries> {
  const entries: EntryView[] = [];
  let before = asked.before ?? null;
  for (let pages = 0; pages < MOST_PAGES && entries.length < count && wanted(); pages += 1) {
    const limit = Math.min(count - entries.length, 100);
    const page = await readEntries({ ...asked, before, limit });
    entries.push(...page.entries);
    before = page.before;
    if (before === null) break;
  }
  return { entries, before };
}

const altersOthers = (entry: EntryView) => deedOf(entry).startsWith("deed.history.");

/** Unless it is a search, it moves to keep the entry `at` among those listed. */
export function useHistoryEntries(text: string, at: number | null) {
  const asked = { text, as: viewedSeat.value };
  /** Entries from this one on are left out. */
  const ceiling = useSignal<number | null>(null);
  const top = text ? null : ceiling.value;
  const of = JSON.stringify([asked, snapshotCount.value]);
  const held = useSignal<(Entries & { of: string; top: number | null }) | null>(null);
  const latest = useRef(of);
  latest.current = of;
  const listed = () => (held.value?.of === of ? held.value : null);

  useEffect(() => {
    let covered: number | null = null;
    return refreshOnChange(async (wanted) => {
      const head = viewSeq.value;
      const news = covered === null ? null : await readEntries({ ...asked, first: covered + 1 });
      const known = listed()?.top === top ? listed() : null;
      const next =
        news && known && news.before === null && !news.entries.some(altersOthers)
          ? { ...known, entries: [...(top ? [] : news.entries), ...known.entries] }
          : await gather(
              { ...asked, before: top },
              Math.max(known?.entries.length ?? 0, PAGE),
              wanted,
            );
      if (!wanted()) return;
      covered = Math.max(head, next.entries[0]?.seq ?? 0);
      held.value = { ...next, of, top };
    }, REST_MS);
  }, [of, top, reversals.value]);

  const loaded = listed()?.top === top;
  const followed = useRef<number | null>(null);
  useEffect(() => {
    if (!loaded || text || followed.current === at) return;
    followed.current = at;
    const within = at !== null && (listed()?.before ?? 0) <= at && at < (top ?? Infinity);
    if (!within) ceiling.value = at === null || at + AHEAD > viewSeq.value ? null : at + AHEAD;
  }, [at, loaded, text]);

  async function more(): Promise<void> {
    const before = listed()?.before;
    const page = await attempt(gather({ ...asked, before }, PAGE, () => latest.current === of));
    const known = listed();
    if (!page || !known || known.before !== before) return;
    held.value = { ...known, ...page, entries: [...known.entries, ...page.entries] };
  }
  const toLatest = top === null ? undefined : () => (ceiling.value = null);
  return { listed: listed(), more, toLatest };
}
