/** Names for what an uploaded file becomes, made from the file's name. */

import { truncate } from "../i18n/textSearch";

/** Returns a file's name without its extension. */
export const stemOf = (file: File) => truncate(file.name.replace(/\.\w+$/, ""), 200).trim();

/**
 * Returns a file's name without its extension, underscores or control characters. It may be empty.
 */
export const titleOf = (file: File) =>
  truncate(file.name.replace(/\.\w+$/, "").replace(/[_\p{Cc}]+/gu, " "), 200).trim();
