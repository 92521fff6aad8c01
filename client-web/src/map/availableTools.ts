/** The features' map tools that this person may use now, and the active one. */

import { computed } from "@preact/signals";
import { kits } from "../state/registry";
import { isPlaying, isPlayingAsGm } from "../state/session";
import { tool } from "../state/uiState";

export const tools = computed(() =>
  kits
    .flatMap((kit) => kit.tools ?? [])
    .filter(({ forGm }) => (forGm ? isPlayingAsGm : isPlaying).value),
);

export const activeTool = computed(() => tools.value.find(({ name }) => name === tool.value));
