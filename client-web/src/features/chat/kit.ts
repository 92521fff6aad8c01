/** The chat: its log, its messages, and the field in which one types them. */

import { MessageSquare } from "lucide";
import { registerKit } from "../../state/registry";
import { ChatPanel } from "./ChatPanel";
import { forgetOlderChat, keepDroppedChat } from "./chatLog";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";
import { UnreadCount } from "./UnreadCount";

import "./style.css";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    chat: typeof words;
  }
}

registerKit({
  words,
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
