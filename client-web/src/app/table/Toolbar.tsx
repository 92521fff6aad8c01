/** The toolbar beside the map: its tools, and the zoom buttons. */

import {
  CircleHelp,
  CirclePlus,
  Hand,
  Maximize,
  MousePointer2,
  PencilRuler,
  Radio,
  ZoomIn,
  ZoomOut,
} from "lucide";
import { showShortcuts } from "../../features/help/ShortcutsDialog";
import { newToken } from "../../features/tokens/TokenDialog";
import { t } from "../../i18n";
import { activeTool, tools } from "../../map/availableTools";
import { fitScene, viewCentre, zoomBy } from "../../map/camera";
import { ZOOM_STEP } from "../../map/keyboard";
import { scene } from "../../state/currentScene";
import type { MapTool } from "../../state/kit";
import { Slot } from "../../state/Slot";
import { isPlaying, isPlayingAsGm } from "../../state/session";
import { setTool, tool } from "../../state/uiState";
import { Button } from "../../ui/Button";
import { MenuButton } from "../../ui/Menu";

const BASIC_TOOLS: MapTool[] = [
  { name: "select", icon: MousePointer2, label: "tool.select" },
  { name: "pan", icon: Hand, label: "tool.pan" },
  { name: "ping", icon: Radio, label: "tool.ping" },
];

const button = ({ name, icon, label }: MapTool) => (
  <Button
    key={name}
    icon={icon}
    label={t(label)}
    pressed={tool.value === name}
    onClick={() => setTool(tool.value === name ? "select" : name)}
  />
);

/** A menu of the features' tools, for screens where the toolbar has no room for them. */
function ToolMenu() {
  const actions = tools.value.map(({ name, icon, label }) => ({
    icon,
    label: t(label),
    run: () => setTool(name),
  }));
  return (
    <span class="toolbox" data-active={activeTool.value !== undefined}>
      <MenuButton
        icon={activeTool.value?.icon ?? PencilRuler}
        label={t("tool.more")}
        actions={actions}
      />
    </span>
  );
}

export function Toolbar() {
  const shown = scene.value;
  return (
    <nav class="rail" aria-label={t("tools")}>
      {shown && isPlaying.value && (
        <div class="floating basic-tools">
          {BASIC_TOOLS.map(button)}
          <span class="inline-buttons">
            {tools.value.filter(({ forGm }) => !forGm).map(button)}
          </span>
          <ToolMenu />
        </div>
      )}
      {shown && isPlayingAsGm.value && (
        <div class="floating">
          <Button icon={CirclePlus} label={t("token.add")} onClick={() => newToken(viewCentre())} />
          <span class="inline-buttons">{tools.value.filter(({ forGm }) => forGm).map(button)}</span>
        </div>
      )}
      <Slot name="Rail" />
      {shown && (
        <div class="floating view-controls">
          <Button icon={ZoomIn} label={t("tool.zoomIn")} onClick={() => zoomBy(ZOOM_STEP)} />
          <Button icon={ZoomOut} label={t("tool.zoomOut")} onClick={() => zoomBy(1 / ZOOM_STEP)} />
          <Button icon={Maximize} label={t("tool.fit")} onClick={() => fitScene(shown)} />
          <Button icon={CircleHelp} label={t("keys.title")} onClick={showShortcuts} />
        </div>
      )}
    </nav>
  );
}
