/** The walls, while a GM works on them or on the lights, or when no picture shows where they are. */

import { computed } from "@preact/signals";
import { activeTool } from "../../map/availableTools";
import { zoom } from "../../map/camera";
import { exactViewport, OffscreenSprite } from "../../map/render/offscreen";
import { scene } from "../../state/currentScene";
import type { Layer } from "../../state/kit";
import { selectedWalls, unconfirmedWalls } from "./editing";
import { walls } from "./kindsAndHitTests";
import { renderWalls } from "./renderWalls";

/** A string, so that the plan is drawn again as a drag begins and ends, and not all along it. */
const draggedWallIds = computed(() => unconfirmedWalls.value.flatMap(({ id }) => id ?? []).join());

export class WallLayer implements Layer {
  private readonly surface = new OffscreenSprite();
  private pendingPaint: (() => void) | null = null;
  readonly root = this.surface.sprite;

  sync(): void {
    const tool = activeTool.value?.name;
    this.root.visible =
      tool === "walls" || tool === "lights" || (!scene.value?.picture && walls.value.length > 0);
    this.root.alpha = tool === "walls" ? 1 : 0.4;
    if (!this.root.visible) return;
    const [framing, pixel, all, picked] = [
      exactViewport.value,
      1 / zoom.value,
      walls.value,
      selectedWalls.value,
    ];
    const ids = new Set(draggedWallIds.value.split(","));
    const stands = ({ id }: { id: string }) => !ids.has(id);
    this.pendingPaint = () => {
      renderWalls(this.surface, framing, pixel, all.filter(stands), picked.filter(stands));
      this.surface.show();
    };
  }

  paint(): void {
    this.pendingPaint?.();
    this.pendingPaint = null;
  }
}
