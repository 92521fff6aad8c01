import { computed, useSignal, useSignalEffect } from "@preact/signals";
import {
  BookOpen,
  ChevronRight,
  CircleDot,
  ListRestart,
  MessageSquare,
  ScrollText,
  Swords,
  Users,
} from "lucide";
import { Combat } from "../combat/Combat";
import { HistoryPanel } from "../history/HistoryPanel";
import { t } from "../i18n";
import { Journal } from "../journal/Journal";
import { Dock } from "../rules/Dock";
import { Characters } from "../sheets/Characters";
import { liveChat } from "../state/chatlog";
import { showTab, sidebarOpen, type Tab, tab } from "../state/desk";
import { ownCard } from "../state/intent";
import { inPast } from "../state/view";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Chat } from "./Chat";
import { People } from "./People";
import { TokenList } from "./TokenList";

const TABS = {
  chat: { icon: MessageSquare, Panel: Chat },
  combat: { icon: Swords, Panel: Combat },
  characters: { icon: ScrollText, Panel: Characters },
  journal: { icon: BookOpen, Panel: Journal },
  tokens: { icon: CircleDot, Panel: TokenList },
  history: { icon: ListRestart, Panel: HistoryPanel },
  table: { icon: Users, Panel: People },
};

const latest = computed(() => liveChat.value.at(-1)?.seq ?? 0);

const isOpenAt = (name: Tab) => sidebarOpen.value && tab.value === name;

/** A card laid over the map would hide tokens, to say what the panel says already. */
function useNoEcho(): void {
  useSignalEffect(() => {
    const title = ownCard.value?.title;
    const isOrder = typeof title === "object" && title.key === "figure.initiative";
    if (isOrder && isOpenAt("combat")) ownCard.value = null;
  });
  useSignalEffect(() => {
    if (isOpenAt("chat")) ownCard.value = null;
  });
}

export function Sidebar() {
  const read = useSignal(latest.peek());
  const open = sidebarOpen.value;
  const { Panel } = TABS[tab.value];
  const reading = isOpenAt("chat") && !inPast.value;
  const unread = reading ? 0 : liveChat.value.filter(({ seq }) => seq > read.value).length;
  useSignalEffect(() => {
    if (isOpenAt("chat") && !inPast.value) read.value = latest.value;
  });
  useNoEcho();
  return (
    <aside class="sidebar floating">
      <nav class="tabs" aria-label={t("panels")}>
        {(Object.keys(TABS) as Tab[]).map((name) => (
          <button
            key={name}
            type="button"
            aria-current={open && name === tab.value}
            data-tip={open && name === tab.value ? undefined : t(`tab.${name}`)}
            onClick={() => showTab(name)}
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
            onClick={() => (sidebarOpen.value = false)}
          />
        )}
      </nav>
      {open && <Panel />}
      <Dock />
    </aside>
  );
}
