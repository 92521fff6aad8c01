/** The map tool that places and moves lights. */

import { Lightbulb } from "lucide";
import { toScreen } from "../../map/camera";
import type { MapTool } from "../../state/kit";
import { openMenu } from "../../ui/Menu";
import { clickLights, dragLights, keyLights, lightAt, selectLight } from "./editing";
import { editLight } from "./LightDialog";
import { LightPreview } from "./LightPreview";
import { LightToolbar, lightActions } from "./LightToolbar";

export const lightTool: MapTool = {
  name: "lights",
  icon: Lightbulb,
  label: "light.tool",
  shortcut: "l",
  forGm: true,
  drag: dragLights,
  click: clickLights,
  doubleClick(at) {
    const light = lightAt(at);
    if (light) editLight(light);
  },
  rightClick(at) {
    const light = lightAt(at);
    selectLight(light?.id ?? null);
    if (light) openMenu(toScreen(at), lightActions(light));
    return light !== undefined;
  },
  key: keyLights,
  Options: LightToolbar,
  Preview: LightPreview,
};
