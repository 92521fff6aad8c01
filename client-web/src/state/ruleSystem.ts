/** The manifest of the world's rule system: its kinds of sheet, action and encounter. */

import { batch } from "@preact/signals";
import { setSystemWords } from "../i18n";
import { request } from "../net/http";
import type { Manifest, Snapshot } from "../net/protocol";
import { createSignal } from "../signals/createSignal";

const RETRY_MS = 2000;

const [manifest, setManifest] = createSignal<Manifest | null>(null);
/** The id of the world's system, if it is not installed. */
const [missingSystem, setMissingSystem] = createSignal<string | null>(null);

export { manifest, missingSystem };

export const sheetKind = (key: string) => manifest.value?.sheets.find((kind) => kind.key === key);
export const actionKind = (key: string) => manifest.value?.actions.find((kind) => kind.key === key);
export const encounterKind = (key: string) =>
  manifest.value?.encounters.find((kind) => kind.key === key);

let retry = 0;

/** Fetches the manifest. Call it at each snapshot: a restarted server may have another version. */
export function loadSystem(snapshot: Pick<Snapshot, "system" | "system_missing">): void {
  const { system, system_missing } = snapshot;
  clearTimeout(retry);
  setMissingSystem(system_missing ? system : null);
  request<Manifest>(
    "",
    "GET",
    system_missing ? "no-system" : `systems/${encodeURIComponent(system)}`,
  )
    .then((found) =>
      batch(() => {
        setManifest(found);
        setSystemWords(found.words);
      }),
    )
    .catch(() => (retry = setTimeout(() => loadSystem(snapshot), RETRY_MS)));
}
