/** The map tool that draws and edits walls. */
import { BrickWall } from "lucide";
import { toScreen } from "../../map/camera";
import type { MapTool } from "../../state/kit";
import { openMenu } from "../../ui/Menu";
import {
  chain,
  choose,
  chosen,
  clickWalls,
  doubleClickWalls,
  finish,
  keyWalls,
  strokeWalls,
  takeKind,
  wallActions,
} from "./editing";
import { wallAt } from "./kindsAndHitTests";
import { WallToolbar } from "./WallToolbar";

export const wallTool: MapTool = {
  name: "walls",
  icon: BrickWall,
  label: "wall.tool",
  shortcut: "w",
  forGm: true,
  stroke: strokeWalls,
  click: clickWalls,
  doubleClick: doubleClickWalls,
  rightClick(at) {
    const wall = wallAt(at);
    if (chain.value.length) finish();
    else if (!wall) return false;
    else {
      takeKind(null);
      if (!chosen.value.includes(wall)) choose([wall]);
      openMenu(toScreen(at), wallActions(at));
    }
    return true;
  },
  key: keyWalls,
  Options: WallToolbar,
};
