/** The scene's props, and those that are selected. */
import { computed } from "@preact/signals";
import { expected, isChosen, stackedOnScene } from "../../map/objectSelection";
import { isMastering } from "../../state/session";
import { tool } from "../../state/uiState";
import { view } from "../../state/view";

export const props = computed(() => stackedOnScene(view.props.value));

export const chosenProps = computed(() =>
  tool.value === "props" && isMastering.value ? props.value.filter(isChosen).map(expected) : [],
);
