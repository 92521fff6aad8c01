/** The map tool that paints fog. */

import { CloudFog } from "lucide";
import type { MapTool } from "../../state/kit";
import { FogPreview } from "./FogPreview";
import { FogToolbar } from "./FogToolbar";
import { clickFog, closePolygon, dragFog, keyFog, polygonCorners } from "./painting";

export const fogTool: MapTool = {
  name: "fog",
  icon: CloudFog,
  label: "fog.tool",
  shortcut: "b",
  forGm: true,
  drag: dragFog,
  click: clickFog,
  rightClick() {
    if (!polygonCorners.value.length) return false;
    closePolygon();
    return true;
  },
  key: keyFog,
  Options: FogToolbar,
  Preview: FogPreview,
};
