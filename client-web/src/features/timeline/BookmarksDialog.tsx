/** The dialog that lists the bookmarks, and adds one at the replay's position. */

import { Bookmark, BookmarkPlus, Trash2 } from "lucide";
import { t } from "../../i18n";
import type { BookmarkView } from "../../net/protocol";
import { command } from "../../net/server";
import { isGm, isParticipant, me } from "../../state/session";
import { live } from "../../state/view";
import { Button } from "../../ui/Button";
import { Dialog, openDialog, useAsyncAction, useClose } from "../../ui/Dialog";
import { Switch, TextField, useDraft } from "../../ui/formFields";
import { Icon } from "../../ui/Icon";
import { EntryText } from "../../ui/listEntries";
import { attempt } from "../../ui/toasts";
import { periodName, periodOf } from "../replay/periods";
import { pauseReplay, seek } from "../replay/playback";
import { replayPosition } from "../replay/position";

function BookmarkRow({ bookmark: { id, seq, name, seat, shared } }: { bookmark: BookmarkView }) {
  const close = useClose();
  const within = periodOf(seq);
  const about = [within && periodName(within), t(shared ? "bookmark.shared" : "bookmark.own")];
  function seekToBookmark(): void {
    close();
    seek(seq);
  }
  return (
    <li>
      <button type="button" class="entry" onClick={seekToBookmark}>
        <Icon icon={Bookmark} />
        <EntryText name={name} details={about} />
      </button>
      {isParticipant.value && (isGm.value || seat === me.value?.seat) && (
        <Button
          icon={Trash2}
          label={t("deleteNamed", { name })}
          once
          onClick={() => attempt(command("bookmark.delete", { id }))}
        />
      )}
    </li>
  );
}

function NewBookmarkForm({ seq }: { seq: number }) {
  const { values, bind } = useDraft({ name: "", shared: false });
  const [work, close] = [useAsyncAction(), useClose()];
  const add = work.onSubmit(() => command("bookmark.create", { ...values, seq }).then(close));
  return (
    <form class="new-bookmark" onSubmit={add} noValidate>
      <div class="row">
        <TextField label={t("bookmark.name")} autofocus {...bind("name")} />
        <Button icon={BookmarkPlus} look="primary" disabled={work.busy}>
          {t("bookmark.add")}
        </Button>
      </div>
      {isGm.value && <Switch label={t("bookmark.share")} {...bind("shared")} />}
      {work.notice}
    </form>
  );
}

function BookmarksDialog({ seq }: { seq: number }) {
  const all = Object.values(live.bookmarks.value).sort((a, b) => a.seq - b.seq);
  return (
    <Dialog title={t("bookmarks")}>
      <div class="body">
        {isParticipant.value && <NewBookmarkForm seq={seq} />}
        {all.length === 0 && <p class="hint">{t("bookmarks.none")}</p>}
        <ul class="entries">
          {all.map((bookmark) => (
            <BookmarkRow key={bookmark.id} bookmark={bookmark} />
          ))}
        </ul>
      </div>
    </Dialog>
  );
}

export function showBookmarks(): void {
  pauseReplay();
  openDialog(<BookmarksDialog seq={replayPosition.value} />);
}
