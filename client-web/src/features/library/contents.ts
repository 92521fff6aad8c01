/** The host's library, as this browser last read it. */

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
const [listing, setListing] = createSignal<LibraryListing | null>(null);
/** The folder that is open, and where new things go. */
export const [openFolder, showFolder] = createSignal<string | null>(null);
export { listing };

/** It opens with the host's link, as the lobby does. */
export const hasLibrary = () => isPlayingAsGm.value && browserStorage.get("host") !== null;

export const askLibrary = <Answer>(
  method: Parameters<typeof request>[1],
  path: string,
  body?: object,
) => request<Answer>(browserStorage.get("host") ?? "", method, `library${path}`, body);

let readings = 0;

export async function readLibrary(): Promise<void> {
  const reading = ++readings;
  const read = await askLibrary<LibraryListing>("GET", "");
  if (reading !== readings) return;
  if (!read.folders.some(({ id }) => id === openFolder.value)) showFolder(null);
  setListing(read);
}

/** It is read again after a refusal too, since another tab may have changed it. */
export const changeLibrary = (...call: Parameters<typeof askLibrary>) =>
  askLibrary(...call).finally(readLibrary);

/** The folders from the top down to this one. */
export function pathTo(id: string | null): LibraryFolder[] {
  const path: LibraryFolder[] = [];
  const find = (sought: string | null) => listing.value?.folders.find((one) => one.id === sought);
  for (let at = find(id); at && !path.includes(at); at = find(at.folder)) path.unshift(at);
  return path;
}

function showLibrary(): void {
  setLibraryOpen(true);
  showTab("characters");
}

async function keep(name: string, content: NewLibraryEntry["content"]): Promise<void> {
  await changeLibrary("POST", "/entries", { content, folder: openFolder.value });
  toast(t("library.saved", { name }), "info", { label: t("library.show"), run: showLibrary });
}

export const keepActor = async ({ id, name }: ActorView) =>
  keep(name, await query("actor.export", { id }));

export const keepItem = async (holder: ActorView, id: string, name: string) =>
  keep(name, await query("item.export", { actor: holder.id, id }));

export async function keepPicture(file: File): Promise<void> {
  const { picture } = await uploadPicture(file);
  const content = { name: titleOf(file) || t("library.picture"), picture };
  await changeLibrary("POST", "/entries", { content, folder: openFolder.value });
}
