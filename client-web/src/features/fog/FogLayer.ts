/**
 * Draws the fog: unseen ground is opaque, explored ground dimmed, and painted fog lies over both.
 */

import { computed } from "@preact/signals";
import { Container } from "pixi.js";
import {
  OffscreenSprite,
  OffscreenSurface,
  paddedViewport,
  type Viewport,
} from "../../map/render/offscreenCanvases";
import { exactPath, type Shape } from "../../map/render/shapePaths";
import type { ExploredView } from "../../net/protocol";
import { scene } from "../../state/currentScene";
import type { Layer } from "../../state/kit";
import { FOG_COLOUR } from "../../ui/colours";
import { explored, seesAll, sight } from "../vision/visibleAreas";

/** A GM's fog is paler, to be told from darkness. */
const GM_FOG = "#2a3148a8";

/** In cells. The server's mask ends in steps this far from painted fog, which must cover them. */
const FOG_RIM = 0.08;

/** How much of explored ground shows. Darkness dims it too, so the fog then takes less. */
const exploredVisibility = computed(() => {
  const darkness = scene.value?.darkness ?? 0;
  // In full darkness all that is seen is lit, so unlit ground cannot be mistaken for it.
  return darkness === 1 ? 0.95 : 0.4 + 0.3 * darkness;
});

/** A canvas of the explored areas. A move adds a few at a time, and only those are drawn. */
class ExploredSurface extends OffscreenSurface {
  private drawn = new Set<ExploredView>();

  update(areas: ExploredView[], viewport: Viewport): void {
    let fresh = areas.filter((record) => !this.drawn.has(record));
    if (viewport !== this.viewport || areas.length - fresh.length < this.drawn.size) {
      this.begin(viewport);
      this.drawn.clear();
      fresh = areas;
    }
    for (const record of fresh) {
      // Summed, so that two areas that each cover half a texel leave no seam.
      this.fill(record.area, "#000", "lighter");
      this.drawn.add(record);
    }
  }
}

/** Makes painted fog opaque, and `rim` cells round it. */
function coverPaintedFog({ context }: OffscreenSurface, paintedFog: Shape, rim: number): void {
  const path = exactPath(paintedFog);
  Object.assign(context, {
    fillStyle: FOG_COLOUR,
    strokeStyle: FOG_COLOUR,
    lineWidth: 2 * rim,
    lineJoin: "round",
  });
  context.globalCompositeOperation = "source-over";
  context.fill(path);
  context.stroke(path);
}

/** The map layer that draws fog of war and painted fog. */
export class FogLayer implements Layer {
  private readonly explored = new ExploredSurface();
  private readonly draft = new OffscreenSurface();
  private readonly fog = new OffscreenSprite();
  readonly root = new Container({ children: [this.fog.sprite] });

  sync() {
    const { area = null, veil: paintedFog = [] } = sight.value ?? {};
    this.root.visible = area !== null || paintedFog.length > 0;
    if (!this.root.visible) return;
    const viewport = paddedViewport.value;
    const areas = explored.value;
    const alpha = exploredVisibility.value;
    const translucent = seesAll.value;
    return () => {
      const { explored: exploredSurface, draft, fog } = this;
      draft.begin(viewport, area ? FOG_COLOUR : undefined);
      if (area) {
        exploredSurface.update(areas, viewport);
        draft.composite(exploredSurface, "destination-out", { alpha });
        draft.fill(area, "#000", "destination-out");
      }
      draft.fill(paintedFog, translucent ? GM_FOG : FOG_COLOUR);
      if (!translucent) coverPaintedFog(draft, paintedFog, 2 * FOG_RIM);
      fog.begin(viewport);
      fog.composite(draft, "copy", { soft: true });
      // The soft edge must lie outside of what the GM has hidden.
      if (!translucent) coverPaintedFog(fog, paintedFog, FOG_RIM);
      fog.show();
    };
  }
}
