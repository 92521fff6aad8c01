import { useSignal } from "@preact/signals";
import { ChevronRight, Ellipsis, Folder, FolderPlus, ImagePlus, Package } from "lucide";
import { useEffect } from "preact/hooks";
import { compareNames, language, t } from "../../i18n";
import { containsAllWords, foldText, searchWords } from "../../i18n/textSearch";
import { viewCentre } from "../../map/camera";
import { previewUrl } from "../../net/http";
import type { LibraryEntry, LibraryFolder } from "../../net/protocol";
import { PICTURE_TYPES } from "../../net/uploads";
import { manifest } from "../../state/ruleSystem";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/Button";
import { useAsyncAction } from "../../ui/Dialog";
import { chooseFile, TextField } from "../../ui/formFields";
import { Icon } from "../../ui/Icon";
import { MenuButton, openMenu } from "../../ui/Menu";
import { attempt } from "../../ui/toasts";
import { LIBRARY_DRAG, sheetAtHand, usesOf } from "./addToWorld";
import { keepPicture, listing, openFolder, pathTo, readLibrary, showFolder } from "./contents";
import { askNewFolder, describePath, filingInto, filingOf } from "./folderActions";

const SHELVES = ["actor", "unit", "item", "picture"] as const;

const isForeign = ({ system }: LibraryEntry) => system !== null && system !== manifest.value?.id;
const kindOf = (entry: LibraryEntry) =>
  entry.shelf === "picture" ? t("library.picture") : entry.kind_name?.[language.value];

function Face({ entry: { shelf, name, colour, picture } }: { entry: LibraryEntry }) {
  if (shelf === "actor" || shelf === "unit") {
    return <Avatar name={name} colour={colour ?? "var(--muted)"} picture={picture} />;
  }
  return (
    <span class="face">
      {picture ? (
        <img src={previewUrl(picture)} alt="" loading="lazy" draggable={false} />
      ) : (
        <Icon icon={Package} />
      )}
    </span>
  );
}

function EntryRow({ entry, located }: { entry: LibraryEntry; located: boolean }) {
  const system = entry.system_name?.[language.value] ?? t("library.unknownSystem");
  const foreign = isForeign(entry) && t("library.foreign", { system });
  function offer({ currentTarget }: Event): void {
    const { left, bottom } = (currentTarget as Element).getBoundingClientRect();
    const uses = usesOf(entry, viewCentre(), sheetAtHand());
    const barred = foreign && uses.slice(0, 1).map((use) => ({ ...use, why: foreign }));
    openMenu({ x: left + 44, y: bottom }, barred || uses);
  }
  return (
    <li
      class={foreign ? "foreign" : ""}
      draggable
      onDragStart={(event) => event.dataTransfer?.setData(LIBRARY_DRAG, entry.id)}
    >
      <button type="button" class="entry" aria-haspopup="menu" onClick={offer}>
        <Face entry={entry} />
        <span class="about">
          <strong>{entry.name}</strong>
          <small>
            {[kindOf(entry), foreign, located && describePath(entry.folder)]
              .filter(Boolean)
              .join(" · ")}
          </small>
        </span>
      </button>
      <More about={entry} />
    </li>
  );
}

function More({ about }: { about: LibraryEntry | LibraryFolder }) {
  const label = t("library.more", { name: about.name });
  return <MenuButton icon={Ellipsis} label={label} actions={filingOf(about)} />;
}

function Trail({ open }: { open: (folder: string | null) => void }) {
  const steps = [{ id: null, name: t("library.top") }, ...pathTo(openFolder.value)];
  return (
    <nav class="trail" aria-label={t("library.folder")}>
      {steps.map(({ id, name }) => (
        <button
          key={id}
          type="button"
          aria-current={id === openFolder.value}
          onClick={() => open(id)}
          {...filingInto(id)}
        >
          {id && <Icon icon={ChevronRight} />}
          <span>{name}</span>
        </button>
      ))}
    </nav>
  );
}

export function LibraryPanel() {
  const sought = useSignal("");
  const shelf = useSignal<LibraryEntry["shelf"] | null>(null);
  const reading = useAsyncAction();
  useEffect(() => void reading.run(readLibrary), []);
  if (reading.notice || !listing.value) return reading.notice;

  const words = searchWords(sought.value);
  const searching = words.length > 0 || shelf.value !== null;
  const isShown = (one: LibraryFolder, ...more: (string | undefined)[]) => {
    const text = foldText([one.name, ...more].join(" "));
    return searching ? containsAllWords(text, words) : one.folder === openFolder.value;
  };
  const folders = listing.value.folders
    .filter((one) => !shelf.value && isShown(one))
    .sort((a, b) => compareNames(a.name, b.name));
  const entries = listing.value.entries
    .filter((one) => (shelf.value ?? one.shelf) === one.shelf && isShown(one, kindOf(one)))
    .sort((a, b) => Number(isForeign(a)) - Number(isForeign(b)) || compareNames(a.name, b.name));
  function open(folder: string | null): void {
    showFolder(folder);
    sought.value = "";
  }
  const addPicture = () => chooseFile(PICTURE_TYPES, (file) => attempt(keepPicture(file)));
  return (
    <>
      <div class="row finding">
        <TextField
          label={t("search")}
          value={sought.value}
          onChange={(text) => (sought.value = text)}
        />
        <Button icon={FolderPlus} label={t("library.newFolder")} onClick={askNewFolder} />
        <Button icon={ImagePlus} label={t("library.addPicture")} onClick={addPicture} />
      </div>
      <div class="chips">
        {SHELVES.map((one) => (
          <button
            key={one}
            type="button"
            aria-pressed={shelf.value === one}
            onClick={() => (shelf.value = shelf.value === one ? null : one)}
          >
            {t(`library.shelf.${one}`)}
          </button>
        ))}
      </div>
      {!searching && openFolder.value && <Trail open={open} />}
      {folders.length + entries.length === 0 ? (
        <p class="empty">{t(searching ? "library.nothingFound" : "library.empty")}</p>
      ) : (
        <ul class="entries">
          {folders.map((folder) => (
            <li key={folder.id} {...filingInto(folder.id)}>
              <button type="button" class="entry" onClick={() => open(folder.id)}>
                <span class="face">
                  <Icon icon={Folder} />
                </span>
                <span class="about">
                  <strong>{folder.name}</strong>
                </span>
              </button>
              <More about={folder} />
            </li>
          ))}
          {entries.map((entry) => (
            <EntryRow key={entry.id} entry={entry} located={searching} />
          ))}
        </ul>
      )}
    </>
  );
}
