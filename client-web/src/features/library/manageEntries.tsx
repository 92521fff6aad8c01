/**
 * Creates the library's folders, and renames, moves, copies and deletes its entries and folders.
 */

import { Copy, FolderInput, Pencil, Trash2 } from "lucide";
import { compareNames, t } from "../../i18n";
import type { LibraryEntry, LibraryFolder } from "../../net/protocol";
import { confirmDeletion } from "../../ui/Confirm";
import { FormDialog, openDialog } from "../../ui/Dialog";
import { dropHandlers } from "../../ui/dropTargets";
import { Select, useDraft } from "../../ui/formFields";
import { type MenuItem, menuItems } from "../../ui/Menu";
import { askNewName, NameDialog } from "../../ui/NameDialog";
import { attempt } from "../../ui/toasts";
import { LIBRARY_DRAG } from "./addToWorld";
import { changeLibrary, folderPath, libraryListing, openFolder } from "./contents";

type EntryOrFolder = LibraryEntry | LibraryFolder;

const addressOf = (item: EntryOrFolder) => `/${"shelf" in item ? "entries" : "folders"}/${item.id}`;

export const describePath = (folder: string | null) =>
  folderPath(folder)
    .map(({ name }) => name)
    .join(" / ");

export function askNewFolder(): void {
  const run = (name: string) =>
    changeLibrary("POST", "/folders", { name, folder: openFolder.value });
  openDialog(<NameDialog title={t("library.newFolder")} action={t("create")} run={run} />);
}

function MoveDialog({ item }: { item: EntryOrFolder }) {
  const { values, bind } = useDraft({ folder: item.folder });
  const folders = (libraryListing.value?.folders ?? [])
    .filter(({ id }) => !folderPath(id).some((above) => above.id === item.id))
    .map(({ id }) => ({ value: id, label: describePath(id) }))
    .sort((a, b) => compareNames(a.label, b.label));
  return (
    <FormDialog
      title={t("library.moveNamed", { name: item.name })}
      action={t("library.move")}
      run={() => changeLibrary("PATCH", addressOf(item), values)}
    >
      <Select<string | null>
        label={t("library.folder")}
        options={[{ value: null, label: t("library.top") }, ...folders]}
        {...bind("folder")}
      />
    </FormDialog>
  );
}

export function manageMenuItems(item: EntryOrFolder): MenuItem[] {
  const [address, { name }] = [addressOf(item), item];
  const rename = () => askNewName(name, (name) => changeLibrary("PATCH", address, { name }));
  const warning = t("shelf" in item ? "library.deleteEntry" : "library.deleteFolder");
  const remove = () => confirmDeletion(name, warning, () => changeLibrary("DELETE", address));
  return menuItems(
    { icon: Pencil, label: t("library.rename"), run: rename },
    {
      icon: FolderInput,
      label: t("library.move"),
      run: () => openDialog(<MoveDialog item={item} />),
    },
    "shelf" in item && {
      icon: Copy,
      label: t("actor.duplicate"),
      run: () => attempt(changeLibrary("POST", `${address}/copies`)),
    },
    { icon: Trash2, label: t("delete"), run: remove },
  );
}

/** Makes the handlers that let an entry be dropped in a folder. */
export const folderDropHandlers = (folder: string | null) =>
  dropHandlers(LIBRARY_DRAG, (id) => attempt(changeLibrary("PATCH", `/entries/${id}`, { folder })));
