/** The map tool that paints fog. */
import { CloudFog } from "lucide";
import type { MapTool } from "../../state/kit";
import { FogToolbar } from "./FogToolbar";
import { clickFog, closePolygon, corners, keyFog, strokeFog } from "./painting";

export const fogTool: MapTool = {
  name: "fog",
  icon: CloudFog,
  label: "fog.tool",
  shortcut: "b",
  forGm: true,
  stroke: strokeFog,
  click: clickFog,
  rightClick() {
    if (!corners.value.length) return false;
    closePolygon();
    return true;
  },
  key: keyFog,
  Options: FogToolbar,
};
