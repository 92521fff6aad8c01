/** Fog of war: what is unseen or only explored, and what a GM paints over. */

import { t } from "../../i18n";
import { ToolPreview } from "../../map/toolPreview";
import { registerKit } from "../../state/registry";
import { isGm } from "../../state/session";
import { en } from "./en";
import { FogLayer } from "./FogLayer";
import { FogPreview } from "./FogPreview";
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
  Underlay: () => (
    <ToolPreview tool={fogTool.name}>
      <FogPreview />
    </ToolPreview>
  ),
  shortcuts: () => (isGm.value ? [t("keys.fog")] : []),
});
