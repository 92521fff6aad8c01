import { useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import { Board } from "../map/Board";
import { ConnectionBanner } from "../panels/ConnectionBanner";
import { DropZone } from "../panels/DropZone";
import { EmptyTable } from "../panels/EmptyTable";
import { Rail } from "../panels/Rail";
import { SceneNotes } from "../panels/SceneNotes";
import { SelectionBar } from "../panels/SelectionBar";
import { Sidebar } from "../panels/Sidebar";
import { TopBar } from "../panels/TopBar";
import { scene, sidebarOpen } from "../state/desk";
import { connection, me, presence } from "../state/session";
import { closeDialogs } from "../ui/Dialog";
import { Logo } from "../ui/Logo";
import { Door } from "./Door";

export function Table({ token }: { token: string }) {
  useEffect(() => connection.open(token), [token]);
  useSignalEffect(() => {
    document.title = presence.value ? `${presence.value.world} · Tabard` : "Tabard";
    if (connection.ended.value) closeDialogs();
  });
  if (connection.ended.value) return <Door refusal={connection.ended.value} />;
  if (!me.value) {
    return (
      <main class="door">
        <Logo />
        <h1>{t("status.connecting")}</h1>
        <ConnectionBanner />
      </main>
    );
  }
  return (
    <main class="table" data-sidebar={sidebarOpen.value ? "open" : "closed"}>
      <Board />
      <div class="stage">
        <TopBar />
        <Rail />
        <div class="middle">
          <ConnectionBanner />
          {scene.value ? <SceneNotes scene={scene.value} /> : <EmptyTable />}
          <SelectionBar />
        </div>
      </div>
      <Sidebar />
      <DropZone />
    </main>
  );
}
