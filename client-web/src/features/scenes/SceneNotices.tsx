/** The banner and the notices over the map that say who sees this scene and what it lacks. */

import { Cast } from "lucide";
import { t } from "../../i18n";
import { activeTool } from "../../map/availableTools";
import { command } from "../../net/server";
import { activeScene, scene, sceneId, tokens } from "../../state/currentScene";
import { canSelect } from "../../state/selection";
import { isPlaying, isPlayingAsGm, me } from "../../state/session";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { attempt } from "../../ui/toasts";
import { formatCells } from "../ruler/lengthText";
import { isBlind, standInDarkness } from "../vision/visibleAreas";
import { NoSceneNotice } from "./NoSceneNotice";
import {
  AbsentPlayersBanner,
  audienceOf,
  playersSentTo,
  RecallButton,
  SendPlayersButton,
} from "./sendPlayers";

function InactiveSceneBanner({ id }: { id: string }) {
  const sent = playersSentTo(id);
  const { icon, text } = audienceOf(id);
  return (
    <div class="scene-notice floating">
      <Icon icon={icon} />
      {text}
      {sent.length > 0 && <RecallButton people={sent} />}
      <SendPlayersButton bare />
      <Button icon={Cast} look="primary" onClick={() => attempt(command("scene.activate", { id }))}>
        {t("scene.activate")}
      </Button>
    </div>
  );
}

/** Tells a player why they have nothing to see or to move. */
function NoTokenNotice() {
  const playing = me.value?.role === "player" && isPlaying.value;
  const own = playing ? tokens.value.filter(canSelect) : [];
  if (own.length) return standInDarkness(own) ? <p class="note unlit">{t("sight.unlit")}</p> : null;
  if (isBlind.value && (playing || !tokens.value.length))
    return <p class="note blind">{t(playing ? "sight.blind" : "sight.blindOthers")}</p>;
  return playing ? <p class="note">{t("scene.noToken")}</p> : null;
}

/** Tells a GM which players see this scene. */
export function SceneBanner() {
  const id = sceneId.value;
  if (!id || !isPlayingAsGm.value || activeTool.value) return null;
  return id === activeScene.value ? <AbsentPlayersBanner /> : <InactiveSceneBanner id={id} />;
}

/** Shows the scale and what a player lacks on this scene, or says that there is no scene. */
export function SceneNotices() {
  if (!scene.value) return <NoSceneNotice />;
  return (
    <>
      <NoTokenNotice />
      <span class="note scale">{t("scene.cell", { distance: formatCells(1, scene.value) })}</span>
    </>
  );
}
