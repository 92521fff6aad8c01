/** The chat: its log, its messages, and the field in which one types them. */

import { MessageSquare } from "lucide";
import { registerKit } from "../../state/registry";
import { ChatPanel } from "./ChatPanel";
import { forgetOlderChat, keepDroppedChat } from "./chatLog";
import { UnreadCount } from "./UnreadCount";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  tab: {
    name: "chat",
    icon: MessageSquare,
    label: "tab.chat",
    Panel: ChatPanel,
    Badge: UnreadCount,
  },
  key(name) {
    if (name === "enter") document.querySelector<HTMLElement>(".composer textarea")?.focus();
    return name === "enter";
  },
  onSnapshot: forgetOlderChat,
  onDelta: (before) => keepDroppedChat(before.messages),
});
