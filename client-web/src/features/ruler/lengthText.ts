/** Formats lengths in the scene's unit. */

import { legLengths } from "../../geometry/grid";
import { formatDistance } from "../../i18n";
import type { Point, SceneView } from "../../net/protocol";

export const formatCells = (cells: number, scene: SceneView) =>
  formatDistance(cells * scene.distance, scene.unit);

export const formatPathLength = (path: Point[], scene: SceneView) =>
  formatCells(
    legLengths(path, scene).reduce((sum, leg) => sum + leg, 0),
    scene,
  );
