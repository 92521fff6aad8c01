import { useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { isMyMove } from "../../features/combat/currentEncounter";
import { EncounterBanner } from "../../features/combat/EncounterBanner";
import { DropZone } from "../../features/fileDrops/DropZone";
import { GameClock } from "../../features/gameClock/GameClock";
import { OwnCardPopup } from "../../features/ruleCards/OwnCardPopup";
import { aiming } from "../../features/ruleForms/actionInProgress";
import { NoSceneNotice } from "../../features/scenes/NoSceneNotice";
import { SceneBanner, SceneNotices } from "../../features/scenes/SceneNotices";
import { Sheet } from "../../features/sheets/Sheet";
import { ReplayNotices } from "../../features/timeline/ReplayNotices";
import { ReplaySubtitle } from "../../features/timeline/ReplaySubtitle";
import { listenToHistoryKeys } from "../../features/timeline/shortcuts";
import { Timeline } from "../../features/timeline/Timeline";
import { SelectionBar } from "../../features/tokens/SelectionBar";
import { t } from "../../i18n";
import { LoadingNotice } from "../../map/picture/LoadingNotice";
import { connection } from "../../net/server";
import { scene } from "../../state/currentScene";
import { manifest } from "../../state/ruleSystem";
import { Slot } from "../../state/Slot";
import { me, presence } from "../../state/session";
import { sidebarOpen, timelineOpen } from "../../state/uiState";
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
    document.title = [call, presence.value?.world, "Tabard"].filter(Boolean).join(" · ");
    if (connection.ended.value) closeDialogs();
  });
  if (connection.ended.value) return <NoAccessPage refusal={connection.ended.value} />;
  if (!me.value || !manifest.value) {
    return (
      <main class="door">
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
        <div class="middle">
          <ConnectionBanner />
          <ReplayNotices />
          <div class="banners">
            <GameClock />
            <EncounterBanner />
            <ToolOptions />
            <SceneBanner />
          </div>
          <Slot name="Notice" />
          <LoadingNotice />
          {scene.value ? <SceneNotices scene={scene.value} /> : <NoSceneNotice />}
          {aiming.value && <p class="note">{t("action.aiming")}</p>}
          <SelectionBar />
          <ReplaySubtitle />
          <Slot name="Footer" />
          {timelineOpen.value && <Timeline />}
        </div>
        <Sheet />
      </div>
      <Sidebar />
      <OwnCardPopup />
      <DropZone />
    </main>
  );
}
