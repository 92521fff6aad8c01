/** Draws darkness and lights, by multiplying the ground by the light that falls on it. */

import { computed } from "@preact/signals";
import { Color, Container, type Renderer } from "pixi.js";
import { clamp } from "../../geometry/clamp";
import {
  OffscreenSprite,
  OffscreenSurface,
  paddedViewport,
} from "../../map/render/offscreenCanvases";
import { outlineOf } from "../../map/render/shapePaths";
import { isSoftwareWebgl } from "../../map/render/softwareWebgl";
import type { GlowView } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { scene } from "../../state/currentScene";
import type { Layer } from "../../state/kit";
import { glows, seesAll, sight } from "../vision/visibleAreas";
import { Darkvision } from "./darkvision";

/** The darkness set on a GM's slider, until the server has it. */
export const [previewedDarkness, previewDarkness] = createSignal<number | null>(null);

const NIGHT = "#343b5c";
const GM_NIGHT = "#687096";
const DARKVISION = "#8f949f";
/** How much light is also added, so that flames glow on a dark floor. */
const BLOOM = 0.13;

const darkness = computed(() => previewedDarkness.value ?? scene.value?.darkness ?? 0);

/** Mixes a colour with this share of white. */
function lighten(colour: string, share: number, alpha = 1): string {
  const [r, g, b] = new Color(colour)
    .toUint8RgbArray()
    .map((channel) => channel + (255 - channel) * share);
  return `rgb(${r} ${g} ${b} / ${alpha})`;
}

/** How much farther than its radius a light goes into the corners, where diagonals are cheap. */
function diagonalReach(): number {
  const { grid, diagonals = "straight" } = scene.value ?? {};
  return grid === "square" ? { straight: 1, double: 1, alternate: 1.15, equal: 1.5 }[diagonals] : 1;
}

function paintGlow(surface: OffscreenSurface, { colour, intensity, area, source }: GlowView): void {
  const strength = clamp(0.3 + 0.7 * intensity, 0, 1.5);
  const tone = (white: number, alpha: number) =>
    lighten(colour, white, Math.min(alpha * strength, 1));
  if (!source) {
    surface.fill(area, tone(0, 0.34), "screen");
    return;
  }
  const { x, y } = source;
  const radius = source.dim * diagonalReach();
  const falloff = surface.context.createRadialGradient(x, y, 0, x, y, radius);
  const edge = clamp(source.bright / radius, 0.08, 0.85);
  const beyond = (share: number) => edge + (1 - edge) * share;
  falloff.addColorStop(0, tone(0.75, 1));
  falloff.addColorStop(edge * 0.45, tone(0.3, 0.97));
  falloff.addColorStop(edge * 0.92, tone(0.05, 0.8));
  falloff.addColorStop(beyond(0.16), tone(0, 0.54));
  falloff.addColorStop(beyond(0.6), tone(0, 0.28));
  falloff.addColorStop(1, tone(0, 0));
  surface.fill(area, falloff, "screen");
}

/** The map layer that draws darkness, lights and darkvision. */
export class LightLayer implements Layer {
  private readonly draft = new OffscreenSurface();
  private readonly bloom = new OffscreenSprite();
  private readonly light = new OffscreenSprite();
  private readonly darkvision = new Darkvision();
  readonly root = new Container({
    children: [this.darkvision.sprite, this.light.sprite, this.bloom.sprite],
  });

  constructor() {
    this.light.sprite.blendMode = "multiply";
    this.bloom.sprite.blendMode = "add";
    // It is too faint for its texels to show, and smoothing them is half of its cost in software.
    if (isSoftwareWebgl()) this.bloom.sprite.texture.source.scaleMode = "nearest";
  }

  sync() {
    const [shown, dark] = [scene.value, darkness.value];
    this.root.visible = dark > 0;
    if (!shown || !dark) return;
    const [viewport, lit] = [paddedViewport.value, glows.value];
    const { area = null, night = [] } = sight.value ?? {};
    const ambient = lighten(seesAll.value ? GM_NIGHT : NIGHT, 1 - dark);
    this.darkvision.sprite.visible = night.length > 0;
    this.bloom.sprite.visible = lit.length > 0;
    this.bloom.sprite.alpha = BLOOM * dark;
    return () => {
      const { draft, bloom, light } = this;
      draft.begin(viewport);
      for (const glow of lit) paintGlow(draft, glow);
      bloom.begin(viewport);
      bloom.composite(draft, "copy", { soft: true });
      light.begin(viewport, ambient);
      if (area && night.length) {
        this.darkvision.setArea(night, viewport);
        // Under the lights too, or a dark ring would part each from the darkvision round it.
        draft.begin(viewport);
        draft.fill(area, DARKVISION);
        light.composite(draft, "source-over", { soft: true });
      }
      light.composite(bloom, "screen");
      for (const surface of [bloom, light]) surface.crop(shown);
      bloom.show(lit.map((glow) => outlineOf(glow.area).area));
      light.show();
    };
  }

  prepare(renderer: Renderer): void {
    if (this.root.visible && this.darkvision.sprite.visible)
      this.darkvision.prepare(renderer, this.root);
  }
}
