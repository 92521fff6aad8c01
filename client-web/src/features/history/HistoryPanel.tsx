/** The list of history, the latest first, and its search. */

import { computed, signal, useSignal } from "@preact/signals";
import { ChevronsUp, Ellipsis, FileText, History, UserSearch, X } from "lucide";
import { useEffect, useRef } from "preact/hooks";
import { compareNames, formatDate, formatTime, t } from "../../i18n";
import { sayCapitalised } from "../../i18n/ruleSystemText";
import type { EntryView } from "../../net/protocol";
import { personAt } from "../../state/session";
import { showTab } from "../../state/uiState";
import { live, replayFrame, view } from "../../state/view";
import { Button } from "../../ui/Button";
import { useAsyncAction } from "../../ui/Dialog";
import { MenuButton, type MenuItem } from "../../ui/Menu";
import { GLYPHS } from "../../ui/ruleSystemIcons";
import { askRecap } from "../recaps/RecapDialog";
import { periodName, periods } from "../replay/chapterRanges";
import { pause, seek } from "../replay/playback";
import { describe, quoteOf, titleOf } from "../undo/entrySummaries";
import { entryActions } from "./entryMenu";
import { useHistoryEntries } from "./useHistoryEntries";

const TYPING_MS = 250;

const typed = signal("");
const wantsFocus = signal(false);
const replayedSeq = computed(() => replayFrame.value?.seq ?? null);

export function showSearch(): void {
  showTab("history");
  wantsFocus.value = true;
}

/** Those of the present and of the moment shown, with the players' own first. */
function characters(): MenuItem[] {
  const all = [live, view]
    .flatMap(({ actors, tokens }) => [
      ...Object.values(actors.value),
      ...Object.values(tokens.value),
    ])
    .sort((a, b) => Number(!a.owner) - Number(!b.owner) || compareNames(a.name, b.name));
  return [...new Set(all.map(({ name }) => name))].map((name) => ({
    icon: GLYPHS.person,
    label: name,
    run: () => (typed.value = name),
  }));
}

function SearchField() {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (wantsFocus.value) field.current?.focus();
    wantsFocus.value = false;
  }, [wantsFocus.value]);
  return (
    <search>
      <input
        ref={field}
        type="text"
        autocomplete="off"
        enterKeyHint="search"
        maxLength={200}
        aria-label={t("history.sought")}
        placeholder={t("history.sought")}
        value={typed.value}
        onInput={(event) => (typed.value = event.currentTarget.value)}
      />
      {typed.value && (
        <Button icon={X} label={t("history.clear")} onClick={() => (typed.value = "")} />
      )}
      <MenuButton
        icon={UserSearch}
        label={t("history.character")}
        actions={async () => characters()}
      />
    </search>
  );
}

function Row({ entry, title, current }: { entry: EntryView; title: string; current: boolean }) {
  const { seq, time, seat, author, text, undone } = entry;
  const quote = quoteOf(entry);
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (current) row.current?.scrollIntoView({ block: "nearest" });
  }, [current]);
  function go(): void {
    pause();
    seek(seq);
  }
  return (
    <li
      ref={row}
      class={undone ? "undone" : ""}
      style={{ "--seat": personAt(seat)?.colour ?? "var(--muted)" }}
    >
      <button type="button" class="entry" aria-current={current} onClick={go}>
        <span class="about">
          <strong>{quote ?? title}</strong>
          <small title={`${formatDate(time)} · ${t("entry.number", { seq })}`}>
            {[formatTime(time), author, quote && sayCapitalised(text)].filter(Boolean).join(" · ")}
          </small>
        </span>
        {undone && <span class="tag">{t("entry.undone")}</span>}
      </button>
      <MenuButton
        icon={Ellipsis}
        label={t("entry.menu", { what: describe(entry) })}
        actions={async () => entryActions(entry, describe(entry))}
      />
    </li>
  );
}

function Chapters({ entries }: { entries: EntryView[] }) {
  const at = replayedSeq.value;
  const current = entries.find(({ seq }) => at !== null && seq <= at);
  return periods.value.toReversed().map((period) => {
    const own = entries.filter(({ seq }) => period.start < seq && seq <= period.end);
    return (
      own.length > 0 && (
        <div key={period.id}>
          <div class="period">
            <h2 class="minor">{periodName(period)}</h2>
            {!period.interlude && (
              <Button
                icon={FileText}
                label={t("recap.of", { name: periodName(period) })}
                onClick={() => askRecap(period.chapter)}
              />
            )}
          </div>
          <ul class="entries annals">
            {own.map((entry) => (
              <Row
                key={entry.seq}
                entry={entry}
                title={titleOf(entry, entries)}
                current={entry === current}
              />
            ))}
          </ul>
        </div>
      )
    );
  });
}

export function HistoryPanel() {
  const sought = useSignal(typed.peek().trim());
  useEffect(() => {
    const words = typed.value.trim();
    const timer = setTimeout(() => (sought.value = words), words ? TYPING_MS : 0);
    return () => clearTimeout(timer);
  }, [typed.value]);
  const { listed, more, toLatest } = useHistoryEntries(sought.value, replayedSeq.value);
  const work = useAsyncAction();
  return (
    <section class="panel history" aria-label={t("tab.history")}>
      <SearchField />
      {toLatest && (
        <Button icon={ChevronsUp} look="quiet" onClick={toLatest}>
          {t("history.latest")}
        </Button>
      )}
      {listed ? <Chapters entries={listed.entries} /> : <p class="empty">{t("history.reading")}</p>}
      {listed?.entries.length === 0 && (
        <p class="empty">{t(sought.value ? "history.notFound" : "history.empty")}</p>
      )}
      {listed?.before ? (
        <Button icon={History} look="quiet" disabled={work.busy} onClick={() => work.run(more)}>
          {t("history.earlier")}
        </Button>
      ) : null}
    </section>
  );
}
