/** Putting props on the scene that is shown. */

import { selectWithTool } from "../../map/objectSelection";
import { loadPicture } from "../../map/picture/bitmaps";
import type { Point } from "../../net/protocol";
import { Refusal } from "../../net/refusal";
import { command } from "../../net/server";
import { uploadPicture } from "../../net/uploads";
import { scene } from "../../state/currentScene";

/** Most art for battle maps is drawn at about this many pixels a cell. */
const PIXELS_PER_CELL = 150;
const MAX_CELLS = 6;

/** Creates a prop centred on `at`, and selects it to be sized and turned. */
export async function placeProp(picture: string, at: Point, send = command): Promise<void> {
  const on = scene.value;
  if (!on) throw new Refusal("scene_not_found");
  const loaded = await loadPicture(picture, MAX_CELLS * PIXELS_PER_CELL);
  if (!loaded) throw new Refusal("picture_not_found");
  const longest = Math.max(loaded.width, loaded.height);
  const scale = Math.max(Math.round(longest / PIXELS_PER_CELL), 1) / longest;
  const cells = (pixels: number) => Math.max(pixels * scale, 0.1);
  const size = { width: cells(loaded.width), height: cells(loaded.height) };
  loaded.close();
  const { id } = await send("prop.create", { scene: on.id, picture, x: at.x, y: at.y, ...size });
  selectWithTool("props", id);
}

export const uploadProp = async (file: File, at: Point, send = command) =>
  placeProp((await uploadPicture(file)).picture, at, send);
