/** The walls, while a GM works on them or on the lights, or when no picture shows where they are. */

import { computed } from "@preact/signals";
import { inHand } from "../../map/availableTools";
import { zoom } from "../../map/camera";
import { exactFraming, OffscreenSprite } from "../../map/render/offscreen";
import { scene } from "../../state/currentScene";
import type { Layer } from "../../state/kit";
import { chosen, sketched } from "./editing";
import { walls } from "./kindsAndHitTests";
import { renderWalls } from "./renderWalls";

/** A string, so that the plan is drawn again as a drag begins and ends, and not all along it. */
const lifted = computed(() => sketched.value.flatMap(({ id }) => id ?? []).join());

export class WallLayer implements Layer {
  private readonly plan = new OffscreenSprite();
  private due: (() => void) | null = null;
  readonly root = this.plan.sprite;

  sync(): void {
    const tool = inHand.value?.name;
    this.root.visible =
      tool === "walls" || tool === "lights" || (!scene.value?.picture && walls.value.length > 0);
    this.root.alpha = tool === "walls" ? 1 : 0.4;
    if (!this.root.visible) return;
    const [framing, pixel, all, picked] = [
      exactFraming.value,
      1 / zoom.value,
      walls.value,
      chosen.value,
    ];
    const ids = new Set(lifted.value.split(","));
    const stands = ({ id }: { id: string }) => !ids.has(id);
    this.due = () => {
      renderWalls(this.plan, framing, pixel, all.filter(stands), picked.filter(stands));
      this.plan.show();
    };
  }

  paint(): void {
    this.due?.();
    this.due = null;
  }
}
