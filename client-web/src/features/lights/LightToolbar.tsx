/** The light tool's bar of options, and a light's menu items. */

import { Lightbulb, LightbulbOff, Pencil, Trash2 } from "lucide";
import { t } from "../../i18n";
import { ToolHint, useToolCleanup } from "../../map/toolbarParts";
import type { LightView } from "../../net/protocol";
import { command } from "../../net/server";
import { scene } from "../../state/currentScene";
import { Button } from "../../ui/Button";
import { type MenuItem, menuItemButton } from "../../ui/Menu";
import { attempt } from "../../ui/toasts";
import { formatCells } from "../ruler/lengthText";
import { DarknessSlider } from "../vision/SceneVisionFields";
import {
  applyPreset,
  changeLight,
  deleteLight,
  LIGHT_PRESET_NAMES,
  LIGHT_PRESETS,
  nextPreset,
  presetOf,
  selectedLight,
  selectLight,
} from "./editing";
import { editLight } from "./LightDialog";
import { previewDarkness, previewedDarkness } from "./LightLayer";

export const lightActions = (light: LightView): MenuItem[] => [
  { icon: Pencil, label: t("light.edit"), run: () => editLight(light) },
  {
    icon: light.hidden ? Lightbulb : LightbulbOff,
    label: t(light.hidden ? "light.kindle" : "light.douse"),
    run: () => attempt(changeLight(light.id, { hidden: !light.hidden })),
  },
  { icon: Trash2, label: t("delete"), run: () => deleteLight(light.id) },
];

export function LightToolbar() {
  useToolCleanup(() => {
    selectLight(null);
    previewDarkness(null);
  });
  const [shown, light] = [scene.value, selectedLight.value];
  if (!shown) return null;
  const { id, darkness } = shown;
  async function darken(darkness: number): Promise<void> {
    await attempt(command("scene.update", { id, darkness }));
    if (previewedDarkness.value === darkness) previewDarkness(null);
  }
  const hint = light
    ? t("light.reach", {
        bright: formatCells(light.bright, shown),
        dim: formatCells(light.dim, shown),
      })
    : t(darkness ? "light.hint" : "light.hint.day");
  return (
    <div class="tool-settings">
      <div>
        {LIGHT_PRESET_NAMES.map((name) => (
          <Button
            key={name}
            icon={LIGHT_PRESETS[name].icon}
            look="quiet"
            pressed={name === (light ? presetOf(light) : nextPreset.value)}
            onClick={() => applyPreset(name)}
          >
            {t(`light.${name}`)}
          </Button>
        ))}
        <DarknessSlider
          value={previewedDarkness.value ?? darkness}
          onChange={previewDarkness}
          onSettle={darken}
        />
      </div>
      <ToolHint text={hint}>{light && lightActions(light).map(menuItemButton)}</ToolHint>
    </div>
  );
}
