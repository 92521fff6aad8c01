/** Props: pictures that a GM lays on the map. */

import { Armchair } from "lucide";
import { t } from "../../i18n";
import { selectWithTool } from "../../map/objectSelection";
import { registerKit } from "../../state/registry";
import { isGm, isPlayingAsGm } from "../../state/session";
import { menuItems } from "../../ui/Menu";
import { propAt } from "./editing";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";
import { PropFrames } from "./PropFrames";
import { PropLayer } from "./PropLayer";
import { propTool } from "./propTool";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    props: typeof words;
  }
}

registerKit({
  words,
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
