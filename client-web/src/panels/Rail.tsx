import {
  BrickWall,
  CircleHelp,
  CirclePlus,
  Hand,
  Maximize,
  MousePointer2,
  Radio,
  ZoomIn,
  ZoomOut,
} from "lucide";
import { showShortcuts } from "../dialogs/ShortcutsDialog";
import { newToken } from "../dialogs/TokenDialog";
import { HistoryButtons } from "../history/buttons";
import { t } from "../i18n";
import { fit, middle, zoomBy } from "../map/camera";
import { ZOOM_STEP } from "../map/keys";
import { scene, type Tool, tool, wallsShown } from "../state/desk";
import { isMastering, isPlaying } from "../state/session";
import { Button } from "../ui/Button";

const TOOLS = { select: MousePointer2, pan: Hand, ping: Radio };

export function Rail() {
  const shown = scene.value;
  if (!shown) {
    return (
      <nav class="rail" aria-label={t("tools")}>
        <HistoryButtons />
      </nav>
    );
  }
  const toggleWalls = () => (wallsShown.value = !wallsShown.value);
  return (
    <nav class="rail" aria-label={t("tools")}>
      {isPlaying.value && (
        <div class="floating handling">
          {(Object.keys(TOOLS) as Tool[]).map((name) => (
            <Button
              key={name}
              icon={TOOLS[name]}
              label={t(`tool.${name}`)}
              pressed={tool.value === name}
              onClick={() => (tool.value = name)}
            />
          ))}
        </div>
      )}
      {isMastering.value && (
        <div class="floating">
          <Button icon={CirclePlus} label={t("token.add")} onClick={() => newToken(middle())} />
          <Button
            icon={BrickWall}
            label={t("tool.walls")}
            pressed={wallsShown.value}
            onClick={toggleWalls}
          />
        </div>
      )}
      <HistoryButtons />
      <div class="floating viewing">
        <Button icon={ZoomIn} label={t("tool.zoomIn")} onClick={() => zoomBy(ZOOM_STEP)} />
        <Button icon={ZoomOut} label={t("tool.zoomOut")} onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <Button icon={Maximize} label={t("tool.fit")} onClick={() => fit(shown)} />
        <Button icon={CircleHelp} label={t("keys.title")} onClick={showShortcuts} />
      </div>
    </nav>
  );
}
