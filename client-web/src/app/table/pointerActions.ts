/** Routes clicks and drags on the map to features, while no feature's tool is active. */

import { aiming, picker } from "../../features/ruleForms/actionInProgress";
import { openAimedMenu, openTargetMenu } from "../../features/ruleForms/targetMenu";
import { openMapMenu } from "../../features/tokens/contextMenu";
import { dragSelection } from "../../features/tokens/dragging";
import { editToken } from "../../features/tokens/TokenDialog";
import { toggleDoorAt } from "../../features/walls/doors";
import { toCells } from "../../map/camera";
import type { PointerActions } from "../../map/pointer";
import { actingTokens, canSelect, isMine, selectTokens } from "../../state/selection";
import { showSheet } from "../../state/uiState";

export const pointerActions: PointerActions = {
  click(at, token) {
    if (aiming.value) void openAimedMenu(at, token);
    else if (token && picker.value?.(token)) return true;
    else if (toggleDoorAt(toCells(at), token)) return true;
    else if (token && !canSelect(token) && actingTokens.value.length) {
      void openTargetMenu(at, token).then((opened) => opened || selectTokens([]));
    } else return false;
    return true;
  },
  doubleClick(token) {
    if (token.actor) showSheet(token.actor);
    else if (isMine(token)) editToken(token);
  },
  drag: dragSelection,
  openMenu: openMapMenu,
};
