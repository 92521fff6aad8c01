/** Paints the textures of a token: its face, its selection ring and its name. */

import { Text, type Texture } from "pixi.js";
import { portraitBitmap } from "../../map/picture/bitmaps";
import { discPath, fillDisc, paintTexture, traceIcon } from "../../map/render/paintedTextures";
import type { TokenView } from "../../net/protocol";
import { initials } from "../../ui/Avatar";
import { ACCENT_COLOUR, DARK_COLOUR } from "../../ui/colours";
import { GLYPHS } from "../../ui/ruleSystemIcons";

/** A face's texture is this much wider than its disc, to hold the shadow. */
export const FACE_MARGIN = 1.25;
/** How far beyond its token a halo's texture goes. */
export const HALO_REACH = 14;

const FONT = '"Inter Variable", sans-serif';
function shading(context: CanvasRenderingContext2D, light: number, dark: number): CanvasGradient {
  const gradient = context.createLinearGradient(-0.5, -1, 0.5, 1);
  gradient.addColorStop(0, `rgb(255 255 255 / ${light})`);
  gradient.addColorStop(0.5, "rgb(128 128 128 / 0)");
  gradient.addColorStop(1, `rgb(0 0 0 / ${dark})`);
  return gradient;
}

/** Returns the texture of a token's disc, with its picture, its glyph or its initials. */
export function faceTexture(token: TokenView): Texture {
  const picture = token.picture ? portraitBitmap(token.picture) : null;
  const glyph = token.glyph === "person" ? null : token.glyph;
  const letters = picture ? "" : (glyph ?? initials(token.name));
  const pixels = token.size > 1 ? 512 : 256;
  return paintTexture(
    [picture && token.picture, letters, token.colour, pixels],
    pixels,
    (context) => {
      context.scale(1 / FACE_MARGIN, 1 / FACE_MARGIN);
      context.save();
      Object.assign(context, {
        shadowColor: "#000c",
        shadowBlur: pixels / 16,
        shadowOffsetY: pixels / 40,
      });
      fillDisc(context, 1, DARK_COLOUR);
      context.restore();
      fillDisc(context, 0.96, token.colour);
      fillDisc(context, 0.96, shading(context, 0.5, 0.4));
      fillDisc(context, 0.85, DARK_COLOUR);
      context.clip(discPath(0.82));
      if (picture) {
        const scale = 1.64 / Math.min(picture.width, picture.height);
        const [width, height] = [picture.width * scale, picture.height * scale];
        context.drawImage(picture, -width / 2, -height / 2, width, height);
        return;
      }
      fillDisc(context, 1, token.colour);
      fillDisc(context, 1, "#0007");
      fillDisc(context, 1, shading(context, 0.3, 0.5));
      if (glyph) return traceIcon(context, GLYPHS[glyph], "#fff", 22);
      context.scale(0.01, 0.01);
      Object.assign(context, { font: `700 74px ${FONT}`, textAlign: "center", fillStyle: "#fff" });
      context.fillText(letters, 0, 26, 130);
    },
  );
}

/**
 * Returns the ring round a selected token. Fifty sprites are cheaper than fifty stroked circles.
 */
export function haloTexture(radius: number): Texture {
  return paintTexture(["halo", Math.round(radius)], radius > 50 ? 512 : 256, (context) => {
    const scale = 1 / (radius + HALO_REACH);
    context.scale(scale, scale);
    for (const [strokeStyle, lineWidth] of [
      [`${DARK_COLOUR}99`, 12],
      [ACCENT_COLOUR, 6],
    ] as const) {
      Object.assign(context, { strokeStyle, lineWidth });
      context.stroke(discPath(radius + 7));
    }
  });
}

/** Creates text that has a fixed size on screen, once its owner undoes the zoom. */
export function createLabel(): Text {
  return new Text({
    resolution: 2,
    style: {
      fontFamily: ["Inter Variable", "sans-serif"],
      fontSize: 12,
      fontWeight: "600",
      fill: "#fff",
      align: "center",
      wordWrap: true,
      wordWrapWidth: 220,
      stroke: { color: DARK_COLOUR, width: 3.5, join: "round" },
    },
  });
}

/** Cuts a name to what fits under a token. */
export function shortenName(name: string): string {
  const letters = [...name];
  return letters.length > 24 ? `${letters.slice(0, 23).join("")}…` : name;
}
