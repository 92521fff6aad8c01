/** The parts of an entry in a list: its icon or picture, and its text. */

import type { IconNode } from "lucide";
import { type Detail, joinDetails } from "../i18n";
import { previewUrl } from "../net/http";
import { Icon } from "./Icon";

/** A square that holds a picture, or else an icon. */
export function EntryIcon({ icon, picture }: { icon: IconNode; picture?: string | null }) {
  return (
    <span class="entry-icon">
      {picture ? (
        <img src={previewUrl(picture)} alt="" loading="lazy" draggable={false} />
      ) : (
        <Icon icon={icon} />
      )}
    </span>
  );
}

/** A name, over a line of details. */
export function EntryText({ name, details }: { name: string; details?: Detail[] }) {
  return (
    <span class="about">
      <strong>{name}</strong>
      {details && <small>{joinDetails(details)}</small>}
    </span>
  );
}
