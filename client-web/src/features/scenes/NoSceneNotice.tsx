/** The notice that stands in for the map when there is no scene, and invites a GM to add one. */
import { FileUp, Grid3x3, Hourglass, Map as MapIcon } from "lucide";
import { t } from "../../i18n";
import { isGm } from "../../state/session";
import { inPast } from "../../state/view";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { chooseMap } from "../mapFiles/importMaps";
import { newScene } from "./SceneDialog";

export function NoSceneNotice() {
  if (inPast.value) {
    return (
      <section class="empty-table">
        <Icon icon={Hourglass} />
        <h2>{t("past.noScene")}</h2>
      </section>
    );
  }
  const gm = isGm.value;
  return (
    <section class="empty-table">
      <Icon icon={gm ? MapIcon : Hourglass} />
      <h2>{t(gm ? "empty.gm" : "empty.player")}</h2>
      <p>{t(gm ? "empty.gm.detail" : "empty.player.detail")}</p>
      {gm && (
        <div class="row">
          <Button icon={FileUp} look="primary" onClick={chooseMap}>
            {t("scene.import")}
          </Button>
          <Button icon={Grid3x3} onClick={newScene}>
            {t("scene.blank")}
          </Button>
        </div>
      )}
    </section>
  );
}
