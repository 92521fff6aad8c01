/** The scene's drawings, and those that are selected. */

import { computed } from "@preact/signals";
import { isObjectSelected, stackedOnScene, withObjectEdits } from "../../map/objectSelection";
import type { DrawingView } from "../../net/protocol";
import { isGm, isPlaying, me } from "../../state/session";
import { tool } from "../../state/uiState";
import { view } from "../../state/view";

export const drawings = computed(() => stackedOnScene(view.drawings.value));
export const mayChange = ({ seat }: DrawingView) =>
  isPlaying.value && (isGm.value || seat === me.value?.seat);

export const selectedDrawings = computed(() =>
  tool.value === "draw"
    ? drawings.value.filter(isObjectSelected).filter(mayChange).map(withObjectEdits)
    : [],
);
