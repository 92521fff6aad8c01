/** Fog of war: what is unseen or only explored, and what a GM paints over. */

import { t } from "../../i18n";
import { registerKit } from "../../state/registry";
import { isGm } from "../../state/session";
import { FogLayer } from "./FogLayer";
import { fogTool } from "./fogTool";

export * from "./en";
export * from "./fr";

registerKit({
  tools: [fogTool],
  layers: () => ({ fog: new FogLayer() }),
  shortcuts: () => (isGm.value ? [t("keys.fog")] : []),
});
