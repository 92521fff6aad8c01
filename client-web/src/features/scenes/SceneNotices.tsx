import { Cast, EyeOff, Signpost } from "lucide";
import { formatDistance, t } from "../../i18n";
import { activeTool } from "../../map/availableTools";
import { command } from "../../net/server";
import { activeScene, scene, sceneId, tokens } from "../../state/currentScene";
import { canSelect } from "../../state/selection";
import { isPlaying, isPlayingAsGm, me } from "../../state/session";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { attempt } from "../../ui/toasts";
import { isBlind, standInDarkness } from "../vision/visibleAreas";
import { NoSceneNotice } from "./NoSceneNotice";
import { Absentees, postedOn, RecallButton, SendButton, whereabouts } from "./sendPlayers";

function Backstage({ id }: { id: string }) {
  const sent = postedOn(id);
  return (
    <div class="backstage floating">
      <Icon icon={sent.length ? Signpost : EyeOff} />
      {sent.length ? whereabouts("posting.here", sent) : t("scene.unseen")}
      {sent.length > 0 && <RecallButton people={sent} />}
      <SendButton bare />
      <Button icon={Cast} look="primary" onClick={() => attempt(command("scene.activate", { id }))}>
        {t("scene.activate")}
      </Button>
    </div>
  );
}

/** Why there is nothing to see or to move. */
function Tokenless() {
  const playing = me.value?.role === "player" && isPlaying.value;
  const own = playing ? tokens.value.filter(canSelect) : [];
  if (own.length) return standInDarkness(own) ? <p class="note unlit">{t("sight.unlit")}</p> : null;
  if (isBlind.value && (playing || !tokens.value.length))
    return <p class="note blind">{t(playing ? "sight.blind" : "sight.blindOthers")}</p>;
  return playing ? <p class="note">{t("scene.noToken")}</p> : null;
}

/** Tells a GM who sees this scene. */
export function SceneBanner() {
  const id = sceneId.value;
  if (!id || !isPlayingAsGm.value || activeTool.value) return null;
  return id === activeScene.value ? <Absentees /> : <Backstage id={id} />;
}

/** The scale, and what a player lacks on this scene; or that there is no scene. */
export function SceneNotices() {
  if (!scene.value) return <NoSceneNotice />;
  const { distance, unit } = scene.value;
  return (
    <>
      <Tokenless />
      <span class="note scale">
        {t("scene.cell", { distance: formatDistance(distance, unit) })}
      </span>
    </>
  );
}
