/** Shows the walls while a GM edits them or the lights, or when the scene has no picture. */

import { computed } from "@preact/signals";
import { activeTool } from "../../map/availableTools";
import { zoom } from "../../map/camera";
import { exactViewport, OffscreenSprite } from "../../map/render/offscreenCanvases";
import { scene } from "../../state/currentScene";
import type { Layer } from "../../state/kit";
import { selectedWalls, unconfirmedWalls } from "./editing";
import { walls } from "./kindsAndHitTests";
import { renderWalls } from "./renderWalls";

/** The ids as one string, so that the walls are redrawn only as a drag begins and ends. */
const draggedWallIds = computed(() => unconfirmedWalls.value.flatMap(({ id }) => id ?? []).join());

/** The map layer that draws walls. */
export class WallLayer implements Layer {
  private readonly surface = new OffscreenSprite();
  readonly root = this.surface.sprite;

  sync() {
    const tool = activeTool.value?.name;
    this.root.visible =
      tool === "walls" || tool === "lights" || (!scene.value?.picture && walls.value.length > 0);
    this.root.alpha = tool === "walls" ? 1 : 0.4;
    if (!this.root.visible) return;
    const [viewport, pixel] = [exactViewport.value, 1 / zoom.value];
    const [all, selected] = [walls.value, selectedWalls.value];
    const ids = new Set(draggedWallIds.value.split(","));
    const stands = ({ id }: { id: string }) => !ids.has(id);
    return () => {
      renderWalls(this.surface, viewport, pixel, all.filter(stands), selected.filter(stands));
      this.surface.show();
    };
  }
}
