/**
 * Registers area templates, such as circles and cones, and actions against the tokens under them.
 */

import { t } from "../../i18n";
import { CameraOverlay } from "../../map/CameraOverlay";
import { registerKit } from "../../state/registry";
import { isParticipant } from "../../state/session";
import { tool } from "../../state/uiState";
import { aiming, intent } from "../ruleForms/actionInProgress";
import { chooseTemplate } from "./editing";
import { currentTarget, stopMultiTargetAction } from "./multiTargetActions";
import { TemplateLayer } from "./TemplateLayer";
import { TemplateOutlines } from "./TemplateOutlines";
import { templateKey, templateTool } from "./TemplateTool";
import { TemplateToolbar } from "./TemplateToolbar";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  tools: [templateTool],
  layers: () => ({ templates: new TemplateLayer() }),
  Underlay: () => (
    <CameraOverlay>
      <TemplateOutlines />
    </CameraOverlay>
  ),
  Notice: TemplateToolbar,
  click() {
    chooseTemplate(null);
    return false;
  },
  key(name, event) {
    if (name === "escape" && currentTarget.value) {
      stopMultiTargetAction();
      return true;
    }
    const busy = aiming.value || intent.value || !["select", "template"].includes(tool.value);
    return !busy && templateKey(name, event);
  },
  shortcuts: () => (isParticipant.value ? [t("keys.template")] : []),
});
