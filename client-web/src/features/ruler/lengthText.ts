/** Lengths, in the scene's unit. */

import { legs } from "../../geometry/grid";
import { formatDistance } from "../../i18n";
import type { Point, SceneView } from "../../net/protocol";

export const inUnits = (cells: number, scene: SceneView) =>
  formatDistance(cells * scene.distance, scene.unit);

export const lengthOf = (path: Point[], scene: SceneView) =>
  inUnits(
    legs(path, scene).reduce((sum, leg) => sum + leg, 0),
    scene,
  );
