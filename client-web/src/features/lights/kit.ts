/** Lights and darkness. */

import { t } from "../../i18n";
import { activeTool } from "../../map/availableTools";
import { HandleLayer } from "../../map/HandleLayer";
import { registerKit } from "../../state/registry";
import { isGm } from "../../state/session";
import { lightBadge, lights } from "./editing";
import { LightLayer } from "./LightLayer";
import { lightTool } from "./lightTool";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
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
