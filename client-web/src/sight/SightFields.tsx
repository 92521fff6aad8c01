import type { SceneView } from "../net/protocol";

export type Lighting = Pick<SceneView, "vision" | "darkness" | "exploration">;

export function SightFields(_: { values: Lighting; set(values: Partial<Lighting>): void }) {
  return null;
}
