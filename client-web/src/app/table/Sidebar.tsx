import { computed, useSignal, useSignalEffect } from "@preact/signals";
import { ChevronRight } from "lucide";
import { liveChat } from "../../features/chat/chatLog";
import { dismissOwnCard, ownCard } from "../../features/ruleCards/ownCard";
import { FormDock } from "../../features/ruleForms/FormDock";
import { t } from "../../i18n";
import { kits } from "../../state/registry";
import { setSidebarOpen, showTab, sidebarOpen, tab } from "../../state/uiState";
import { inPast } from "../../state/view";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";

const latest = computed(() => liveChat.value.at(-1)?.seq ?? 0);

const isOpenAt = (name: string) => sidebarOpen.value && tab.value === name;

/** A card laid over the map would hide tokens, to say what the panel says already. */
function useNoEcho(): void {
  useSignalEffect(() => {
    const title = ownCard.value?.title;
    const isOrder = typeof title === "object" && title.key === "figure.initiative";
    if (isOrder && isOpenAt("combat")) dismissOwnCard();
  });
  useSignalEffect(() => {
    if (isOpenAt("chat")) dismissOwnCard();
  });
}

export function Sidebar() {
  const read = useSignal(latest.peek());
  const open = sidebarOpen.value;
  const tabs = kits.flatMap((kit) => kit.tab ?? []);
  const Panel = tabs.find(({ name }) => name === tab.value)?.Panel;
  const reading = isOpenAt("chat") && !inPast.value;
  const unread = reading ? 0 : liveChat.value.filter(({ seq }) => seq > read.value).length;
  useSignalEffect(() => {
    if (isOpenAt("chat") && !inPast.value) read.value = latest.value;
  });
  useNoEcho();
  return (
    <aside class="sidebar floating">
      <nav class="tabs" aria-label={t("panels")}>
        {tabs.map(({ name, icon, label }) => (
          <button
            key={name}
            type="button"
            aria-current={open && name === tab.value}
            data-tip={open && name === tab.value ? undefined : t(label)}
            onClick={() => showTab(name)}
          >
            <Icon icon={icon} />
            <span class="name">{t(label)}</span>
            {name === "chat" && unread > 0 && <span class="count">{unread}</span>}
          </button>
        ))}
        {open && (
          <Button
            icon={ChevronRight}
            label={t("panels.collapse")}
            onClick={() => setSidebarOpen(false)}
          />
        )}
      </nav>
      {open && Panel && <Panel />}
      <FormDock />
    </aside>
  );
}
