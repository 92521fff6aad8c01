/** The subtitles over the map during a replay. */
import { Bookmark } from "lucide";
import type { MessageView } from "../../net/protocol";
import { personAt } from "../../state/session";
import { isTabOpen } from "../../state/uiState";
import { live, pastFrame } from "../../state/view";
import { Icon } from "../../ui/Icon";
import { messagesOfFrame } from "../replay/frameDuration";
import { viewingAsPlayer } from "../replay/playback";
import { cardOutcome, messageSummary } from "../undo/entrySummaries";

/** Shows this frame's bookmark, and its last message if the chat is not in sight. */
export function ReplaySubtitle() {
  const frame = viewingAsPlayer.value ? null : pastFrame.value;
  const message =
    pastFrame.value && !isTabOpen("chat") ? messagesOfFrame(pastFrame.value).at(-1) : undefined;
  const bookmark = Object.values(live.bookmarks.value).find(({ seq }) => seq === frame?.seq);
  return (
    <>
      {bookmark && (
        <p class="subtitle named">
          <Icon icon={Bookmark} /> {bookmark.name}
        </p>
      )}
      {message && <MessageSubtitle key={message.id} message={message} />}
    </>
  );
}

function MessageSubtitle({ message }: { message: MessageView }) {
  const outcome = cardOutcome(message);
  return (
    <p class="subtitle" style={{ "--seat": personAt(message.seat)?.colour }}>
      {!message.card && <strong>{message.speaker ?? message.author} </strong>}
      {messageSummary(message)}
      {outcome && <b>{outcome}</b>}
    </p>
  );
}
