/** The ruler, which also measures the path of a dragged token. */

import { t } from "../../i18n";
import { CameraOverlay } from "../../map/CameraOverlay";
import { registerKit } from "../../state/registry";
import { isParticipant } from "../../state/session";
import { RulerOverlay } from "./RulerOverlay";
import { rulerTool } from "./RulerTool";
import { handleWaypointKey } from "./waypoints";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  tools: [rulerTool],
  Overlay: () => (
    <CameraOverlay>
      <RulerOverlay />
    </CameraOverlay>
  ),
  key: handleWaypointKey,
  shortcuts: () => (isParticipant.value ? [t("keys.ruler"), t("keys.waypoint")] : []),
});
