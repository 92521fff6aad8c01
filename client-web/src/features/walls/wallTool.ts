/** The map tool that draws and edits walls. */

import { BrickWall } from "lucide";
import { toScreen } from "../../map/camera";
import type { MapTool } from "../../state/kit";
import { openMenu } from "../../ui/Menu";
import {
  applyWallKind,
  chain,
  clickWalls,
  doubleClickWalls,
  dragWalls,
  finishChain,
  keyWalls,
  selectedWalls,
  selectWalls,
  wallActions,
} from "./editing";
import { wallAt } from "./kindsAndHitTests";
import { WallPreview } from "./WallPreview";
import { WallToolbar } from "./WallToolbar";

export const wallTool: MapTool = {
  name: "walls",
  icon: BrickWall,
  label: "wall.tool",
  shortcut: "w",
  forGm: true,
  drag: dragWalls,
  click: clickWalls,
  doubleClick: doubleClickWalls,
  rightClick(at) {
    const wall = wallAt(at);
    if (chain.value.length) finishChain();
    else if (!wall) return false;
    else {
      applyWallKind(null);
      if (!selectedWalls.value.includes(wall)) selectWalls([wall]);
      openMenu(toScreen(at), wallActions(at));
    }
    return true;
  },
  key: keyWalls,
  Options: WallToolbar,
  Preview: WallPreview,
};
