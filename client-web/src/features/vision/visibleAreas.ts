/** The visible, explored and lit areas of the current scene, as the server computed them. */

import { computed } from "@preact/signals";
import type { TokenView } from "../../net/protocol";
import { recordsOnScene, scene, sceneId } from "../../state/currentScene";
import { isGm, personAt } from "../../state/session";
import { view, viewedSeat } from "../../state/view";

export const sight = computed(() => view.sight.value[sceneId.value ?? ""]);
export const explored = recordsOnScene(() => view.explored.value);
export const glows = recordsOnScene(() => view.glows.value);

/** Whether the view on screen is a GM's, who sees through fog and darkness. */
export const seesAll = computed(
  () => isGm.value && (viewedSeat.value === null || personAt(viewedSeat.value)?.role === "gm"),
);
/** Whether the scene has vision and this seat sees none of it. */
export const isBlind = computed(() => scene.value?.vision && sight.value?.area?.length === 0);

/** Whether these tokens stand in the dark, with no light of their own and none in sight. */
export const standInDarkness = (own: TokenView[]) =>
  scene.value?.vision &&
  scene.value.darkness === 1 &&
  !glows.value.length &&
  own.every((token) => !token.light_bright && !token.light_dim && !token.darkvision);
