import { History } from "lucide";
import { useRef } from "preact/hooks";
import { t } from "../i18n";
import type { MessageView } from "../net/protocol";
import { addOlderChat, chatLog, hasOlderChat } from "../state/chatlog";
import { connection, isPlaying } from "../state/session";
import { Button } from "../ui/Button";
import { attempt } from "../ui/toasts";
import { Composer } from "./Composer";
import { Message } from "./Message";

async function loadOlder(): Promise<void> {
  const args = { before: chatLog.value[0]?.seq, before_id: chatLog.value[0]?.id };
  const page = await attempt(
    connection.ask<{ messages: MessageView[] }>("query", "chat.older", args),
  );
  if (page) addOlderChat(page.messages);
}

export function Chat() {
  const log = useRef<HTMLDivElement>(null);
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
            <Message key={message.id} message={message} />
          ))}
        </div>
      </div>
      {isPlaying.value ? (
        <Composer onSend={() => log.current?.scrollTo(0, 0)} />
      ) : (
        <p class="watching-only">{t("chat.watching")}</p>
      )}
    </section>
  );
}
