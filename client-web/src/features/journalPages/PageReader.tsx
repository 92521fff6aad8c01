/** The frame of a note or a roll table that is being read, with the buttons that both have. */

import { Dices, Ellipsis, FileText, Image, Pencil, Share2, Trash2 } from "lucide";
import type { ComponentChildren } from "preact";
import { t } from "../../i18n";
import { isGm, isPlaying } from "../../state/session";
import { Button } from "../../ui/Button";
import { MenuButton, type MenuItem, menuItems } from "../../ui/Menu";
import { attempt } from "../../ui/toasts";
import { undoable } from "../undo/undoAndRewind";
import { PageFrame } from "./PageFrame";
import { describeReaders, type Filed, isKept, isNote, share } from "./sharing";

export const iconOf = (one: Filed) => (!isNote(one) ? Dices : one.picture ? Image : FileText);

interface Props {
  one: Filed;
  /** Opens its editor. */
  edit: () => unknown;
  /** A further line of its menu. */
  extra?: MenuItem | false;
}

function Buttons({ one, edit, extra }: Props) {
  if (!isPlaying.value) return null;
  const editable = isNote(one) ? one.text !== null : isGm.value;

  const deletion = isNote(one) ? "note.delete" : "table.delete";
  const remove = () => undoable(deletion, { id: one.id }, t("journal.deleted", { name: one.name }));
  const more = menuItems(extra, {
    icon: Trash2,
    label: t("delete"),
    run: () => attempt(remove()),
  });
  return (
    <>
      {editable && <Button icon={Pencil} label={t("journal.edit")} onClick={edit} />}
      {isKept(one) && (
        <>
          <Button icon={Share2} label={t("journal.readers.edit")} onClick={() => share(one)} />
          <MenuButton icon={Ellipsis} label={t("journal.more")} actions={more} />
        </>
      )}
    </>
  );
}

export function PageReader({ children, ...props }: Props & { children: ComponentChildren }) {
  const { one } = props;
  const about = [one.folder, describeReaders(one)].filter(Boolean).join(" · ");
  return (
    <PageFrame icon={iconOf(one)} title={one.name} about={about} buttons={<Buttons {...props} />}>
      {children}
    </PageFrame>
  );
}
