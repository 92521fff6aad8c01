/** The scene's props, and those that are selected. */

import { computed } from "@preact/signals";
import { isObjectSelected, stackedOnScene, withObjectEdits } from "../../map/objectSelection";
import { isPlayingAsGm } from "../../state/session";
import { tool } from "../../state/uiState";
import { view } from "../../state/view";

export const sceneProps = computed(() => stackedOnScene(view.props.value));

export const selectedProps = computed(() =>
  tool.value === "props" && isPlayingAsGm.value
    ? sceneProps.value.filter(isObjectSelected).map(withObjectEdits)
    : [],
);
