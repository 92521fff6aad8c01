/** The map tool that places and moves lights. */

import { Lightbulb } from "lucide";
import { toScreen } from "../../map/camera";
import type { MapTool } from "../../state/kit";
import { openMenu } from "../../ui/Menu";
import { chooseLight, clickLights, keyLights, lightAt, strokeLights } from "./editing";
import { editLight } from "./LightDialog";
import { LightToolbar, lightActions } from "./LightToolbar";

export const lightTool: MapTool = {
  name: "lights",
  icon: Lightbulb,
  label: "light.tool",
  shortcut: "l",
  forGm: true,
  stroke: strokeLights,
  click: clickLights,
  doubleClick(at) {
    const light = lightAt(at);
    if (light) editLight(light);
  },
  rightClick(at) {
    const light = lightAt(at);
    chooseLight(light?.id ?? null);
    if (light) openMenu(toScreen(at), lightActions(light));
    return light !== undefined;
  },
  key: keyLights,
  Options: LightToolbar,
};
