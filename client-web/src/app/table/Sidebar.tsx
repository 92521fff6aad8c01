/** The sidebar, with a tab for each feature that has a panel. */

import { ChevronRight } from "lucide";
import { t } from "../../i18n";
import { kits } from "../../state/registry";
import { Slot } from "../../state/Slot";
import { isTabOpen, setSidebarOpen, showTab, sidebarOpen, tab } from "../../state/uiState";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";

export function Sidebar() {
  const open = sidebarOpen.value;
  const tabs = kits.flatMap((kit) => kit.tab ?? []);
  const Panel = tabs.find(({ name }) => name === tab.value)?.Panel;
  return (
    <aside class="sidebar floating">
      <nav class="tabs" aria-label={t("panels")}>
        {tabs.map(({ name, icon, label, Badge }) => (
          <button
            key={name}
            type="button"
            aria-current={isTabOpen(name)}
            data-tip={isTabOpen(name) ? undefined : t(label)}
            onClick={() => showTab(name)}
          >
            <Icon icon={icon} />
            <span class="name">{t(label)}</span>
            {Badge && <Badge />}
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
      <Slot name="Dock" />
    </aside>
  );
}
