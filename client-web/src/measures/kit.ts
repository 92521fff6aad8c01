import { Focus } from "lucide";
import { t } from "../i18n";
import type { Kit } from "../kits";
import { tool } from "../state/desk";
import { ping } from "../state/hand";
import { aiming, intent } from "../state/intent";
import { isGm, isMastering, takesPart } from "../state/session";
import { fittingTool } from "./FittingTool";
import { FITTING } from "./fitting";
import { Overlay } from "./Overlay";
import { bendByKey } from "./paths";
import { rulerTool } from "./RulerTool";
import { TemplateBar } from "./TemplateBar";
import { TemplateLayer } from "./TemplateLayer";
import { templateKey, templateTool } from "./TemplateTool";
import { chosenId } from "./templates";
import { stopVolley, volley } from "./volleys";

export const measuresKit: Kit = {
  /** Fitting the grid starts from the scene's settings, and is on the rail only while it lasts. */
  get tools() {
    return [rulerTool(), templateTool(), ...(tool.value === FITTING ? [fittingTool()] : [])];
  },
  layers: () => ({ templates: new TemplateLayer() }),
  Overlay,
  Notice: TemplateBar,
  click() {
    chosenId.value = null;
    return false;
  },
  actions: (at) =>
    isMastering.value ? [{ icon: Focus, label: t("ping.pull"), run: () => ping(at, true) }] : [],
  key(name, event) {
    if (name === "escape" && volley.value) {
      stopVolley();
      return true;
    }
    const busy = aiming.value || intent.value || !["select", "template"].includes(tool.value);
    return bendByKey(name, event) || (!busy && templateKey(name, event));
  },
  shortcuts: () => [
    ...(takesPart.value ? [t("keys.ruler"), t("keys.waypoint"), t("keys.template")] : []),
    ...(isGm.value ? [t("keys.pull")] : []),
  ],
};
