/** Fog of war: what is unseen or only explored, and what a GM paints over. */

import { t } from "../../i18n";
import { registerKit } from "../../state/registry";
import { isGm } from "../../state/session";
import { en } from "./en";
import { FogLayer } from "./FogLayer";
import { fogTool } from "./fogTool";
import { fr, refusalsFr } from "./fr";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    fog: typeof words;
  }
}

registerKit({
  words,
  tools: [fogTool],
  layers: () => ({ fog: new FogLayer() }),
  shortcuts: () => (isGm.value ? [t("keys.fog")] : []),
});
