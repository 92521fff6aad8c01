/** The sidebar's list of notes and roll tables, by folder. */

import { signal } from "@preact/signals";
import { ChevronRight, Dices, ImagePlus, Pencil, Plus, Presentation } from "lucide";
import { compareNames, t } from "../../i18n";
import { containsAllWords, foldText, searchWords } from "../../i18n/textSearch";
import { previewUrl } from "../../net/http";
import { PICTURE_TYPES } from "../../net/uploads";
import { isGm, isPlaying, isPlayingAsGm, me } from "../../state/session";
import { live, view } from "../../state/view";
import { Button } from "../../ui/Button";
import { chooseFile } from "../../ui/formFields";
import { Icon } from "../../ui/Icon";
import { attempt } from "../../ui/toasts";
import {
  draftsOf,
  isChanged,
  type Kind,
  opened,
  openPage,
} from "../journalPages/openPageAndDrafts";
import { iconOf } from "../journalPages/PageReader";
import { describeReaders, type Filed, isNote, showNow } from "../journalPages/sharing";
import { addHandout, editNote } from "../notes/editing";
import { wordsOf } from "../notes/NoteBody";
import { isUnseen } from "../notes/shownNotes";
import { NOTE_DRAG } from "../pins/editing";
import { editTable } from "../rollTables/drafts";
import { rollOn } from "../rollTables/RollTablePage";

const sought = signal("");
const collapsed = signal<Record<string, boolean>>({});

const searchable = new WeakMap<Filed, string>();

function mentions(one: Filed, words: string[]): boolean {
  if (!words.length) return true;
  if (!searchable.has(one)) {
    const text = isNote(one) ? [wordsOf(one.body)] : one.rows.map((row) => row.text);
    searchable.set(one, foldText([one.name, one.folder, ...text].join("\n")));
  }
  return containsAllWords(searchable.get(one) ?? "", words);
}

function Row({ one }: { one: Filed }) {
  const { id, name } = one;
  const kind = isNote(one) ? "note" : "table";
  const unseen = isNote(one) && !isGm.value && isUnseen(one, me.value?.seat ?? "");
  return (
    <li
      draggable={isPlayingAsGm.value && isNote(one)}
      onDragStart={(event) => isNote(one) && event.dataTransfer?.setData(NOTE_DRAG, id)}
    >
      <button
        type="button"
        class="entry"
        aria-current={opened.value?.id === id}
        onClick={() => openPage({ kind, id })}
      >
        <span class="emblem">
          {isNote(one) && one.picture ? (
            <img src={previewUrl(one.picture)} alt="" loading="lazy" draggable={false} />
          ) : (
            <Icon icon={iconOf(one)} />
          )}
        </span>
        <span class="about">
          <strong>{name}</strong>
          <small>{describeReaders(one)}</small>
        </span>
        {unseen && <span class="tag">{t("note.unseen")}</span>}
        {isChanged(draftsOf(kind).value[id]) && <span class="tag">{t("journal.unsaved")}</span>}
      </button>
      {isNote(one) && isPlayingAsGm.value && (
        <Button
          icon={Presentation}
          label={t("note.showNamed", { name })}
          onClick={() => showNow(one)}
        />
      )}
      {!isNote(one) && isPlaying.value && (
        <Button icon={Dices} label={t("rolltable.rollOn", { name })} onClick={() => rollOn(one)} />
      )}
    </li>
  );
}

/** Drafts that have no line of their own: not yet saved, or deleted under their writer. */
function Strays({ kind }: { kind: Kind }) {
  const strays = Object.entries(draftsOf(kind).value).filter(
    ([id, draft]) => isChanged(draft) && !live.notes.value[id] && !live.tables.value[id],
  );
  return strays.map(([id, draft]) => (
    <li key={id}>
      <button type="button" class="entry" onClick={() => openPage({ kind, id })}>
        <span class="emblem">
          <Icon icon={Pencil} />
        </span>
        <span class="about">
          <strong>{draft?.values.name || t("journal.untitled")}</strong>
        </span>
        <span class="tag">{t("journal.unsaved")}</span>
      </button>
    </li>
  ));
}

function Folder({ name, held }: { name: string; held: Filed[] }) {
  const open = sought.value !== "" || !collapsed.value[`/${name}`];
  const toggle = () => (collapsed.value = { ...collapsed.value, [`/${name}`]: open });
  return (
    <div>
      {name && (
        <button type="button" class="drawer" aria-expanded={open} onClick={toggle}>
          <Icon icon={ChevronRight} />
          <span>{name}</span>
          <small>{held.length}</small>
        </button>
      )}
      {open && (
        <ul class="entries">
          {held.map((one) => (
            <Row key={one.id} one={one} />
          ))}
        </ul>
      )}
    </div>
  );
}

export function JournalPanel() {
  const all = [...Object.values(view.notes.value), ...Object.values(view.tables.value)];
  const words = searchWords(sought.value);
  const found = all
    .filter((one) => mentions(one, words))
    .sort((a, b) => compareNames(a.folder, b.folder) || compareNames(a.name, b.name));
  const role = isPlaying.value ? me.value?.role : undefined;
  const addPicture = () => chooseFile(PICTURE_TYPES, (file) => attempt(addHandout(file)));
  return (
    <section class="panel journal">
      {isPlaying.value && (
        <div class="buttons">
          <Button icon={Plus} onClick={() => editNote()}>
            {t("journal.addNote")}
          </Button>
          <Button icon={ImagePlus} onClick={addPicture}>
            {t("journal.addPicture")}
          </Button>
          {isGm.value && (
            <Button icon={Dices} onClick={() => editTable()}>
              {t("journal.addTable")}
            </Button>
          )}
        </div>
      )}
      {all.length > 0 && (
        <input
          type="text"
          autocomplete="off"
          aria-label={t("journal.search")}
          placeholder={t("journal.search")}
          value={sought.value}
          onInput={(event) => (sought.value = event.currentTarget.value)}
        />
      )}
      {isPlaying.value && (
        <ul class="entries">
          <Strays kind="note" />
          <Strays kind="table" />
        </ul>
      )}
      {[...new Set(found.map(({ folder }) => folder))].map((name) => (
        <Folder key={name} name={name} held={found.filter(({ folder }) => folder === name)} />
      ))}
      {!found.length && (
        <p class="empty">
          {t(all.length ? "journal.noMatch" : `journal.empty.${role ?? "spectator"}`)}
        </p>
      )}
    </section>
  );
}
