/** Names for what an uploaded file becomes, made from the file's name. */
import { truncate } from "../i18n/textSearch";

export const stemOf = (file: File) =>
  file.name
    .replace(/\.\w+$/, "")
    .slice(0, 200)
    .trim();

/** A name for what a file becomes. It may be empty. */
export const titleOf = (file: File) =>
  truncate(file.name.replace(/\.\w+$/, "").replace(/[_\p{Cc}]+/gu, " "), 200).trim();
