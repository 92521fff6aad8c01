/** The page where a game is played: it connects, and lays out the map, bars and sidebar. */

import { useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { isMyMove } from "../../features/combat/currentEncounter";
import { listenToHistoryKeys } from "../../features/timeline/shortcuts";
import { joinDetails, t } from "../../i18n";
import { LoadingNotice } from "../../map/picture/LoadingNotice";
import { connection } from "../../net/server";
import { manifest } from "../../state/ruleSystem";
import { Slot } from "../../state/Slot";
import { me, presence } from "../../state/session";
import { sidebarOpen } from "../../state/uiState";
import { inPast } from "../../state/view";
import { closeDialogs } from "../../ui/Dialog";
import { Logo } from "../../ui/Logo";
import { NoAccessPage } from "../NoAccessPage";
import { ConnectionBanner } from "./ConnectionBanner";
import { MapView } from "./MapView";
import { Sidebar } from "./Sidebar";
import { Toolbar } from "./Toolbar";
import { ToolOptions } from "./ToolOptions";
import { TopBar } from "./TopBar";
import { reportUnsent } from "./unsentCommands";

export function TablePage({ token }: { token: string }) {
  useEffect(() => connection.open(token), [token]);
  useEffect(listenToHistoryKeys, []);
  useEffect(reportUnsent, []);
  useSignalEffect(() => {
    const call = isMyMove.value && `● ${t("prompt.yours")}`;
    document.title = joinDetails([call, presence.value?.world, "Tabard"]);
    if (connection.ended.value) closeDialogs();
  });
  if (connection.ended.value) return <NoAccessPage refusal={connection.ended.value} />;
  if (!me.value || !manifest.value) {
    return (
      <main class="entry-page">
        <Logo />
        <h1>{t("status.connecting")}</h1>
        <ConnectionBanner />
      </main>
    );
  }
  return (
    <main
      class="table"
      data-sidebar={sidebarOpen.value ? "open" : "closed"}
      data-past={inPast.value}
    >
      <MapView />
      <div class="stage">
        <TopBar />
        <Toolbar />
        <div class="centre-column">
          <ConnectionBanner />
          <Slot name="Alert" />
          <div class="banners">
            <Slot name="Banner" />
            <ToolOptions />
          </div>
          <Slot name="Notice" />
          <LoadingNotice />
          <Slot name="Status" />
          <Slot name="Footer" />
          <Slot name="BottomBar" />
        </div>
        <Slot name="Window" />
      </div>
      <Sidebar />
      <Slot name="Popup" />
    </main>
  );
}
