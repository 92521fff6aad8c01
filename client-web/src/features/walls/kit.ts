/** Walls and doors. */

import { t } from "../../i18n";
import { activeTool } from "../../map/availableTools";
import { HandleLayer } from "../../map/HandleLayer";
import { registerKit } from "../../state/registry";
import { isGm } from "../../state/session";
import { doorActions, doorAt, doorBadge, doors } from "./doors";
import { WallLayer } from "./WallLayer";
import { wallTool } from "./wallTool";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  tools: [wallTool],
  layers: () => ({
    walls: new WallLayer(),
    // The lights' handles take their place while a GM works on those.
    handles: new HandleLayer(
      () => (activeTool.value?.name === "lights" ? [] : doors.value),
      doorBadge,
    ),
  }),
  hasHandle: (at) => doorAt(at) !== undefined,
  actions(at) {
    const door = doorAt(at);
    return door ? doorActions(door) : [];
  },
  shortcuts: () => (isGm.value ? [t("keys.walls"), t("keys.chain"), t("keys.unsnapped")] : []),
});
