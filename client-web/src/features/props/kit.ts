/** Props: pictures that a GM lays on the map. */

import { Armchair } from "lucide";
import { t } from "../../i18n";
import { selectWithTool } from "../../map/objectSelection";
import { registerKit } from "../../state/registry";
import { isGm, isPlayingAsGm } from "../../state/session";
import { menuItems } from "../../ui/Menu";
import { propAt } from "./editing";
import { PropFrames } from "./PropFrames";
import { PropLayer } from "./PropLayer";
import { propTool } from "./propTool";

export * from "./en";
export * from "./fr";

registerKit({
  tools: [propTool],
  layers: () => ({ props: new PropLayer() }),
  Overlay: PropFrames,
  actions(at) {
    const prop = isPlayingAsGm.value && propAt(at);
    return menuItems(
      prop && {
        icon: Armchair,
        label: t("prop.edit"),
        run: () => selectWithTool("props", prop.id),
      },
    );
  },
  shortcuts: () =>
    isGm.value
      ? [t("prop.keys"), t("prop.keys.free"), t("prop.keys.stretch"), t("prop.keys.duplicate")]
      : [],
});
