/** Reads and changes the host's library, and holds it as this browser last read it. */

import { t } from "../../i18n";
import { browserStorage } from "../../net/browserStorage";
import { request } from "../../net/http";
import type { ActorView, LibraryFolder, LibraryListing, NewLibraryEntry } from "../../net/protocol";
import { query } from "../../net/server";
import { uploadPicture } from "../../net/uploads";
import { createSignal } from "../../signals/createSignal";
import { isPlayingAsGm } from "../../state/session";
import { showTab } from "../../state/uiState";
import { titleOf } from "../../ui/fileNames";
import { toast } from "../../ui/toasts";

export const [libraryOpen, setLibraryOpen] = createSignal(false);
const [libraryListing, setLibraryListing] = createSignal<LibraryListing | null>(null);
/** The folder that is open, and where new things go. */
export const [openFolder, showFolder] = createSignal<string | null>(null);
export { libraryListing };

/** Tells whether this GM can use the library, which needs the host's link, as the lobby does. */
export const hasLibrary = () => isPlayingAsGm.value && browserStorage.get("host") !== null;

export const requestLibrary = <Answer>(
  method: Parameters<typeof request>[1],
  path: string,
  body?: object,
) => request<Answer>(browserStorage.get("host") ?? "", method, `library${path}`, body);

let requestCount = 0;

export async function readLibrary(): Promise<void> {
  const requestNumber = ++requestCount;
  const read = await requestLibrary<LibraryListing>("GET", "");
  if (requestNumber !== requestCount) return;
  if (!read.folders.some(({ id }) => id === openFolder.value)) showFolder(null);
  setLibraryListing(read);
}

/**
 * Sends a change and reads the library again, even after a refusal, since another tab may have
 * changed it.
 */
export const changeLibrary = (...call: Parameters<typeof requestLibrary>) =>
  requestLibrary(...call).finally(readLibrary);

/** Lists the folders from the top down to this one. */
export function folderPath(id: string | null): LibraryFolder[] {
  const path: LibraryFolder[] = [];
  const find = (folderId: string | null) =>
    libraryListing.value?.folders.find((folder) => folder.id === folderId);
  for (let at = find(id); at && !path.includes(at); at = find(at.folder)) path.unshift(at);
  return path;
}

function showLibrary(): void {
  setLibraryOpen(true);
  showTab("characters");
}

async function saveToLibrary(name: string, content: NewLibraryEntry["content"]): Promise<void> {
  await changeLibrary("POST", "/entries", { content, folder: openFolder.value });
  toast(t("library.saved", { name }), "info", { label: t("library.show"), run: showLibrary });
}

export const saveActorToLibrary = async ({ id, name }: ActorView) =>
  saveToLibrary(name, await query("actor.export", { id }));

export const saveItemToLibrary = async (holder: ActorView, id: string, name: string) =>
  saveToLibrary(name, await query("item.export", { actor: holder.id, id }));

export async function savePictureToLibrary(file: File): Promise<void> {
  const { picture } = await uploadPicture(file);
  const content = { name: titleOf(file) || t("library.picture"), picture };
  await changeLibrary("POST", "/entries", { content, folder: openFolder.value });
}
