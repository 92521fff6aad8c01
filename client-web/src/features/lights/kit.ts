/** Lights and darkness. */

import { t } from "../../i18n";
import { activeTool } from "../../map/availableTools";
import { HandleLayer } from "../../map/HandleLayer";
import { registerKit } from "../../state/registry";
import { isGm } from "../../state/session";
import { lightBadge, lights } from "./editing";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";
import { LightLayer } from "./LightLayer";
import { lightTool } from "./lightTool";

import "./style.css";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    lights: typeof words;
  }
}

registerKit({
  words,
  tools: [lightTool],
  layers: () => ({
    light: new LightLayer(),
    handles: new HandleLayer(
      () => (activeTool.value === lightTool ? lights.value : []),
      lightBadge,
    ),
  }),
  shortcuts: () => (isGm.value ? [t("keys.lights")] : []),
});
