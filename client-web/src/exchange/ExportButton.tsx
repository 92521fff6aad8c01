import type { SceneView } from "../net/protocol";

export function ExportButton(_: { scene: SceneView }) {
  return null;
}
