/** Keeping the library in order. */

import { Copy, FolderInput, Pencil, Trash2 } from "lucide";
import { compareNames, t } from "../../i18n";
import type { LibraryEntry, LibraryFolder } from "../../net/protocol";
import { confirmAction } from "../../ui/Confirm";
import { FormDialog, openDialog } from "../../ui/Dialog";
import { Select, useDraft } from "../../ui/formFields";
import { type MenuItem, menuItems } from "../../ui/Menu";
import { askNewName, NameDialog } from "../../ui/NameDialog";
import { attempt } from "../../ui/toasts";
import { LIBRARY_DRAG } from "./addToWorld";
import { changeLibrary, listing, openFolder, pathTo } from "./contents";

type Filed = LibraryEntry | LibraryFolder;

const addressOf = (one: Filed) => `/${"shelf" in one ? "entries" : "folders"}/${one.id}`;

export const describePath = (folder: string | null) =>
  pathTo(folder)
    .map(({ name }) => name)
    .join(" / ");

export function askNewFolder(): void {
  const run = (name: string) =>
    changeLibrary("POST", "/folders", { name, folder: openFolder.value });
  openDialog(<NameDialog title={t("library.newFolder")} action={t("create")} run={run} />);
}

function MoveDialog({ moved }: { moved: Filed }) {
  const { values, bind } = useDraft({ folder: moved.folder });
  const folders = (listing.value?.folders ?? [])
    .filter(({ id }) => !pathTo(id).some((above) => above.id === moved.id))
    .map(({ id }) => ({ value: id, label: describePath(id) }))
    .sort((a, b) => compareNames(a.label, b.label));
  return (
    <FormDialog
      title={t("library.moveNamed", { name: moved.name })}
      action={t("library.move")}
      run={() => changeLibrary("PATCH", addressOf(moved), values)}
    >
      <Select<string | null>
        label={t("library.folder")}
        options={[{ value: null, label: t("library.top") }, ...folders]}
        {...bind("folder")}
      />
    </FormDialog>
  );
}

export function filingOf(one: Filed): MenuItem[] {
  const [address, { name }] = [addressOf(one), one];
  const rename = () => askNewName(name, (name) => changeLibrary("PATCH", address, { name }));
  const remove = () =>
    confirmAction({
      title: t("deleteNamed", { name }),
      text: t("shelf" in one ? "library.deleteEntry" : "library.deleteFolder"),
      action: t("delete"),
      run: () => changeLibrary("DELETE", address),
    });
  return menuItems(
    { icon: Pencil, label: t("library.rename"), run: rename },
    {
      icon: FolderInput,
      label: t("library.move"),
      run: () => openDialog(<MoveDialog moved={one} />),
    },
    "shelf" in one && {
      icon: Copy,
      label: t("actor.duplicate"),
      run: () => attempt(changeLibrary("POST", `${address}/copies`)),
    },
    { icon: Trash2, label: t("delete"), run: remove },
  );
}

/** The handlers that let a folder take an entry. */
export const filingInto = (folder: string | null) => ({
  onDragOver(event: DragEvent): void {
    if (event.dataTransfer?.types.includes(LIBRARY_DRAG)) event.preventDefault();
  },
  onDrop(event: DragEvent): void {
    const id = event.dataTransfer?.getData(LIBRARY_DRAG);
    if (id) void attempt(changeLibrary("PATCH", `/entries/${id}`, { folder }));
  },
});
