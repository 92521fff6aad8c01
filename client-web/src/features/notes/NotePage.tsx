/** The page on which a note is read. */

import { MapPinPlus, Presentation } from "lucide";
import { useEffect } from "preact/hooks";
import { t } from "../../i18n";
import { viewCentre } from "../../map/camera";
import type { NoteView } from "../../net/protocol";
import { scene } from "../../state/currentScene";
import { isGm, isPlayingAsGm, me } from "../../state/session";
import { Button } from "../../ui/Button";
import { attempt } from "../../ui/toasts";
import { openPage } from "../journalPages/openPageAndDrafts";
import { PageBody } from "../journalPages/PageFrame";
import { PageReader } from "../journalPages/PageReader";
import { showNote } from "../journalPages/sharing";
import { pinNote } from "../pins/editing";
import { editNote } from "./editing";
import { HandoutPicture } from "./HandoutPicture";
import { NoteBody } from "./NoteBody";
import { markSeen } from "./shownNotes";

export function NotePage({ note }: { note: NoteView }) {
  const seat = me.value?.seat ?? "";
  useEffect(() => markSeen(note, seat), [note, seat]);
  function pin(): void {
    openPage(null);
    void attempt(pinNote(note.id, viewCentre()));
  }
  const pinnable = isGm.value && scene.value !== null;
  return (
    <PageReader
      record={note}
      edit={() => editNote(note)}
      extra={pinnable && { icon: MapPinPlus, label: t("note.pin"), run: pin }}
    >
      <PageBody>
        {note.picture && (
          <HandoutPicture key={note.picture} picture={note.picture} name={note.name} />
        )}
        {note.body.length > 0 && <NoteBody body={note.body} />}
        {!note.picture && !note.body.length && <p class="empty">{t("note.blank")}</p>}
      </PageBody>
      {isPlayingAsGm.value && (
        <div class="foot">
          <Button icon={Presentation} look="primary" onClick={() => showNote(note)}>
            {t("note.show")}
          </Button>
        </div>
      )}
    </PageReader>
  );
}
