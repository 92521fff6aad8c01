import { Cast, EyeOff } from "lucide";
import { formatDistance, t } from "../i18n";
import type { SceneView } from "../net/protocol";
import { activeScene, tokens } from "../state/desk";
import { canSelect } from "../state/encounters";
import { command, isMastering, isPlaying, me } from "../state/session";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { attempt } from "../ui/toasts";

/** The scale; that players do not see this scene; that a player has nothing to move on it. */
export function SceneNotes({ scene: { id, distance, unit } }: { scene: SceneView }) {
  return (
    <>
      {isMastering.value && id !== activeScene.value && (
        <div class="backstage floating">
          <Icon icon={EyeOff} />
          {t("scene.unseen")}
          <Button
            icon={Cast}
            look="primary"
            onClick={() => attempt(command("scene.activate", { id }))}
          >
            {t("scene.activate")}
          </Button>
        </div>
      )}
      {me.value?.role === "player" && isPlaying.value && !tokens.value.some(canSelect) && (
        <p class="note">{t("scene.noToken")}</p>
      )}
      <span class="note scale">
        {t("scene.cell", { distance: formatDistance(distance, unit) })}
      </span>
    </>
  );
}
