import { useSignalEffect } from "@preact/signals";
import { History } from "lucide";
import { useRef } from "preact/hooks";
import { t } from "../../i18n";
import { type MessageView, WINDOW } from "../../net/protocol";
import { query } from "../../net/server";
import { Slot } from "../../state/Slot";
import { isPlaying } from "../../state/session";
import { inPast } from "../../state/view";
import { Button } from "../../ui/Button";
import { attempt } from "../../ui/toasts";
import { shadowing } from "../replay/playback";
import { reversals } from "../undo/reversals";
import { addOlderChat, chatLog, hasOlderChat, liveChat, older, renewOlderChat } from "./chatLog";
import { Message } from "./Message";
import { MessageComposer } from "./MessageComposer";

async function pageBefore(message: MessageView | undefined): Promise<MessageView[] | undefined> {
  if (!message) return undefined;
  const args = { before: message.seq, before_id: message.id };
  return (await attempt(query("chat.older", args)))?.messages;
}

async function loadOlder(): Promise<void> {
  const page = await pageBefore(liveChat.value[0]);
  if (page) addOlderChat(page);
}

let renewedAt = 0;

/** No delta tells of messages that have left the view, so those on screen are read again. */
async function renewOlder(): Promise<void> {
  const held = liveChat.peek();
  for (let end = older.peek().length; end > 0; end -= WINDOW) {
    renewOlderChat((await pageBefore(held[end])) ?? []);
  }
}

function MessageMenu({ message }: { message: MessageView }) {
  return <Slot name="MessageMenu" message={message} />;
}

export function ChatPanel() {
  const log = useRef<HTMLDivElement>(null);
  useSignalEffect(() => {
    if (renewedAt !== reversals.value) void renewOlder();
    renewedAt = reversals.value;
  });
  const unchanging = shadowing.value ? "viewAs.live" : "past.unchanging";
  return (
    <section class="chat">
      {/* Laid out from the bottom, so that it stays on the latest message by itself. */}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={log} class="log" role="log" aria-label={t("tab.chat")} tabIndex={0}>
        <div>
          {hasOlderChat.value && (
            <Button icon={History} look="quiet" onClick={loadOlder}>
              {t("chat.older")}
            </Button>
          )}
          {chatLog.value.length === 0 && (
            <p class="empty">{t(isPlaying.value ? "chat.empty" : "chat.emptyWatching")}</p>
          )}
          {chatLog.value.map((message) => (
            <Message key={message.id} message={message} Menu={MessageMenu} />
          ))}
        </div>
      </div>
      {isPlaying.value ? (
        <MessageComposer onSend={() => log.current?.scrollTo(0, 0)} />
      ) : (
        <p class="watching-only">{t(inPast.value ? unchanging : "chat.watching")}</p>
      )}
    </section>
  );
}
