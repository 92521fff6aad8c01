import { computed, signal, useSignal } from "@preact/signals";
import { ChevronRight, MessageSquare, Swords, Users } from "lucide";
import { t } from "../i18n";
import { chatLog } from "../state/chatlog";
import { sidebarOpen } from "../state/desk";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Chat } from "./Chat";
import { People } from "./People";
import { TokenList } from "./TokenList";

const TABS = {
  chat: { icon: MessageSquare, Panel: Chat },
  tokens: { icon: Swords, Panel: TokenList },
  table: { icon: Users, Panel: People },
};
type Tab = keyof typeof TABS;

const tab = signal<Tab>("chat");
const latest = computed(() => chatLog.value.at(-1)?.seq ?? 0);

export function Sidebar() {
  const read = useSignal(latest.peek());
  const open = sidebarOpen.value;
  const { Panel } = TABS[tab.value];
  const reading = open && tab.value === "chat";
  const unread = reading ? 0 : chatLog.value.filter(({ seq }) => seq > read.value).length;

  function show(name: Tab, opened: boolean): void {
    if (reading) read.value = latest.value;
    tab.value = name;
    sidebarOpen.value = opened;
  }
  return (
    <aside class="sidebar floating">
      <nav class="tabs" aria-label={t("panels")}>
        {(Object.keys(TABS) as Tab[]).map((name) => (
          <button
            key={name}
            type="button"
            aria-current={open && name === tab.value}
            onClick={() => show(name, true)}
          >
            <Icon icon={TABS[name].icon} />
            <span class="name">{t(`tab.${name}`)}</span>
            {name === "chat" && unread > 0 && <span class="count">{unread}</span>}
          </button>
        ))}
        {open && (
          <Button
            icon={ChevronRight}
            label={t("panels.collapse")}
            onClick={() => show(tab.value, false)}
          />
        )}
      </nav>
      {open && <Panel />}
    </aside>
  );
}
