/** Sending files, with their progress. */
import { signal } from "@preact/signals";
import { request } from "../net/http";
import type { ImportReport, PictureInfo } from "../net/protocol";
import { connection } from "./session";

export const PICTURE_TYPES = "image/png,image/jpeg,image/webp,image/gif";

export const upload = signal<{ name: string; share: number } | null>(null);

async function send<Answer>(path: string, file: File): Promise<Answer> {
  const report = (share: number) => {
    upload.value = { name: file.name, share };
  };
  report(0);
  try {
    return await request<Answer>(connection.token, "POST", path, file, report);
  } finally {
    upload.value = null;
  }
}

export const uploadPicture = (file: File) => send<PictureInfo>("pictures", file);

export const uploadMap = (file: File) =>
  send<ImportReport>(`maps?${new URLSearchParams({ filename: file.name })}`, file);
