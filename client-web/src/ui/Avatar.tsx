/** A round portrait, or initials where there is no picture. */

import { previewUrl } from "../net/http";

/** Abbreviates a name: "Jean Luc" gives JL, "Goblin 12" G12 and "Élodie" Él. */
export function initials(name: string): string {
  const words = name.normalize().match(/[\p{L}\p{N}]+/gu) ?? [name];
  const [first = "", second = ""] = words[0] ?? "";
  const last = words.length > 1 ? (words.at(-1) ?? "") : "";
  const tail = /^\d{1,2}$/.test(last) ? last : [...last][0]?.toUpperCase();
  return first.toUpperCase() + (tail ?? second);
}

export function Avatar(props: { name: string; colour: string; picture?: string | null }) {
  return (
    <span class="avatar" style={{ "--seat": props.colour }} aria-hidden="true">
      {props.picture ? <img src={previewUrl(props.picture)} alt="" /> : initials(props.name)}
    </span>
  );
}
