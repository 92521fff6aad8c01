/** Which tiles of a picture the window shows, and where each lies in the picture. */

import { ImageSource, Rectangle, Sprite, Texture } from "pixi.js";
import { type RotatedBox, toBoxSpace } from "../../geometry/boxes";
import { clamp } from "../../geometry/clamp";
import type { SceneView, Tiling } from "../../net/protocol";
import { toCells, zoom } from "../camera";

/**
 * The most tiles kept of a picture, at a megabyte each. A window that needs more gets a coarser
 * level.
 */
export const MAX_TILES = 96;

export type Pyramid = Pick<Tiling, "width" | "height" | "tile" | "overlap" | "levels">;

export interface TileAddress {
  level: number;
  column: number;
  row: number;
}

export const tileName = ({ level, column, row }: TileAddress) => `${level}-${column}-${row}`;

export function parseTileName(name: string): TileAddress {
  const [level = 0, column = 0, row = 0] = name.split("-").map(Number);
  return { level, column, row };
}

/** Returns the placement of a picture that fills its scene. */
export function scenePlacement({ width, height }: SceneView): RotatedBox {
  return { x: width / 2, y: height / 2, width, height, angle: 0 };
}

/** Returns the coarsest level that looks sharp at this zoom. It may be past the picture's last. */
export function sharpLevel(placement: RotatedBox, pyramid: Pyramid): number {
  const pixels = Math.min(pyramid.width / placement.width, pyramid.height / placement.height);
  const shrunk = pixels / (zoom.value * Math.min(devicePixelRatio, 2));
  return Math.max(Math.floor(Math.log2(shrunk) + 0.25), 0);
}

/** The window's corners, in the picture's pixels. */
function windowCorners(placement: RotatedBox, pyramid: Pyramid) {
  const corners = [0, innerWidth].flatMap((x) => [0, innerHeight].map((y) => toCells({ x, y })));
  return corners.map((corner) => {
    const { x, y } = toBoxSpace(placement, corner);
    return {
      x: (x / placement.width + 0.5) * pyramid.width,
      y: (y / placement.height + 0.5) * pyramid.height,
    };
  });
}

/**
 * Returns the tiles in the window, from its centre outwards, at the first level from `finest` that
 * needs few enough.
 */
export function tilesInView(
  placement: RotatedBox,
  pyramid: Pyramid,
  finest: number,
): TileAddress[] {
  const corners = windowCorners(placement, pyramid);
  for (let level = finest; level < pyramid.levels; level++) {
    const side = pyramid.tile << level;
    const span = (axis: "x" | "y", size: number) => {
      const ends = corners.map((corner) => clamp(corner[axis], 0, size));
      const [start, end] = [Math.min(...ends), Math.max(...ends)];
      return start < end ? [Math.floor(start / side), Math.ceil(end / side)] : [];
    };
    const [left = 0, right = 0] = span("x", pyramid.width);
    const [top = 0, bottom = 0] = span("y", pyramid.height);
    if ((right - left) * (bottom - top) > MAX_TILES) continue;
    const addresses = [];
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) addresses.push({ level, column, row });
    }
    const offCentre = ({ column, row }: TileAddress) =>
      Math.hypot(2 * column + 1 - left - right, 2 * row + 1 - top - bottom);
    return addresses.sort((a, b) => offCentre(a) - offCentre(b));
  }
  return [];
}

/**
 * Makes a tile's sprite, in the picture's pixels. Without mipmaps, it suits only its level's zoom.
 */
export function tileSprite(
  resource: ImageBitmap,
  { level, column, row }: TileAddress,
  pyramid: Pyramid,
  autoGenerateMipmaps = false,
): Sprite {
  const side = pyramid.tile << level;
  const [x, y] = [column * side, row * side];
  const [width, height] = [Math.min(side, pyramid.width - x), Math.min(side, pyramid.height - y)];
  const [left, top] = [column && pyramid.overlap, row && pyramid.overlap];
  const frame = new Rectangle(left, top, width / 2 ** level, height / 2 ** level);
  const source = new ImageSource({ resource, autoGenerateMipmaps });
  return new Sprite({
    texture: new Texture({ source, frame }),
    x,
    y,
    width,
    height,
    zIndex: -level,
  });
}

export function releaseTexture(texture: Texture | null): void {
  if (!texture || texture === Texture.EMPTY) return;
  const bitmap: ImageBitmap = texture.source.resource;
  texture.destroy(true);
  bitmap.close();
}

export function releaseTile(tile: Sprite): void {
  const texture = tile.texture;
  tile.destroy();
  releaseTexture(texture);
}
