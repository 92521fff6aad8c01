import { Bookmark } from "lucide";
import type { MessageView } from "../../net/protocol";
import { personAt } from "../../state/session";
import { sidebarOpen, tab } from "../../state/uiState";
import { live, pastFrame } from "../../state/view";
import { Icon } from "../../ui/Icon";
import { saidAt } from "../replay/frameDuration";
import { shadowing } from "../replay/playback";
import { gist, upshot } from "../undo/entrySummaries";

/** The name of this point of the past, and what is said there if the chat is not in sight. */
export function ReplaySubtitle() {
  const frame = shadowing.value ? null : pastFrame.value;
  const reading = sidebarOpen.value && tab.value === "chat";
  const said = pastFrame.value && !reading ? saidAt(pastFrame.value).at(-1) : undefined;
  const named = Object.values(live.bookmarks.value).find(({ seq }) => seq === frame?.seq);
  return (
    <>
      {named && (
        <p class="subtitle named">
          <Icon icon={Bookmark} /> {named.name}
        </p>
      )}
      {said && <Said key={said.id} said={said} />}
    </>
  );
}

function Said({ said }: { said: MessageView }) {
  const outcome = upshot(said);
  return (
    <p class="subtitle" style={{ "--seat": personAt(said.seat)?.colour }}>
      {!said.card && <strong>{said.speaker ?? said.author} </strong>}
      {gist(said)}
      {outcome && <b>{outcome}</b>}
    </p>
  );
}
