/** Uploads pictures, sounds, characters and maps, and tracks the progress. */

import { createSignal } from "../signals/createSignal";
import { request } from "./http";
import type { CharacterReport, DeferredImport, PictureInfo, SoundInfo } from "./protocol";
import { connection, seatRequest } from "./server";

export const PICTURE_TYPES = "image/png,image/jpeg,image/webp,image/avif,image/gif";
export const PICTURE_EXTENSION = /\.(png|jpe?g|webp|avif|gif)$/i;

const [currentUpload, setCurrentUpload] = createSignal<{ name: string; share: number } | null>(
  null,
);

export { currentUpload };

async function send<Answer>(path: string, file: File): Promise<Answer> {
  const report = (share: number) => {
    setCurrentUpload({ name: file.name, share });
  };
  report(0);
  try {
    return await request<Answer>(connection.token, "POST", path, file, report);
  } finally {
    setCurrentUpload(null);
  }
}

export const uploadPicture = (file: File) => send<PictureInfo>("pictures", file);

export const uploadSound = (file: File) => send<SoundInfo>("sounds", file);

export const uploadCharacter = (file: File) => send<CharacterReport>("characters", file);

/**
 * Uploads a map file. `picture` serves if the file holds none; `replaces` is the scene made from
 * that picture alone.
 */
export function uploadMap(file: File, given: { picture?: string; replaces?: string } = {}) {
  const query = new URLSearchParams({
    filename: file.name,
    vision: "true",
    defer: "true",
    ...given,
  });
  return send<DeferredImport>(`maps?${query}`, file);
}

/** Makes scenes of uploaded maps, in one entry. Gives their ids. */
export async function createScenes(maps: DeferredImport[]): Promise<string[]> {
  const scenes = maps.map(({ scene }) => scene);
  return (await seatRequest<{ ids: string[] }>("POST", "scenes", { scenes })).ids;
}
