import { Lightbulb, LightbulbOff, Pencil, Trash2 } from "lucide";
import { formatDistance, t } from "../../i18n";
import { buttons, Hint, useTidying } from "../../map/toolbarParts";
import type { LightView } from "../../net/protocol";
import { command } from "../../net/server";
import { scene } from "../../state/currentScene";
import { Button } from "../../ui/Button";
import type { Action } from "../../ui/Menu";
import { attempt } from "../../ui/toasts";
import { DarknessSlider } from "../vision/SceneVisionFields";
import {
  changeLight,
  chooseLight,
  chosenLight,
  deleteLight,
  placing,
  SOURCE_NAMES,
  SOURCES,
  sourceOf,
  takeSource,
} from "./editing";
import { editLight } from "./LightDialog";
import { darknessTried, tryDarkness } from "./LightLayer";

export const lightActions = (light: LightView): Action[] => [
  { icon: Pencil, label: t("light.edit"), run: () => editLight(light) },
  {
    icon: light.hidden ? Lightbulb : LightbulbOff,
    label: t(light.hidden ? "light.kindle" : "light.douse"),
    run: () => attempt(changeLight(light.id, { hidden: !light.hidden })),
  },
  { icon: Trash2, label: t("delete"), run: () => deleteLight(light.id) },
];

export function LightToolbar() {
  useTidying(() => {
    chooseLight(null);
    tryDarkness(null);
  });
  const [shown, light] = [scene.value, chosenLight.value];
  if (!shown) return null;
  const { id, darkness, distance, unit } = shown;
  async function darken(darkness: number): Promise<void> {
    await attempt(command("scene.update", { id, darkness }));
    if (darknessTried.value === darkness) tryDarkness(null);
  }
  const reach = (name: "bright" | "dim") => formatDistance((light?.[name] ?? 0) * distance, unit);
  const hint = light
    ? t("light.reach", { bright: reach("bright"), dim: reach("dim") })
    : t(darkness ? "light.hint" : "light.hint.day");
  return (
    <div class="sight-bar">
      <div>
        {SOURCE_NAMES.map((name) => (
          <Button
            key={name}
            icon={SOURCES[name].icon}
            look="quiet"
            pressed={name === (light ? sourceOf(light) : placing.value)}
            onClick={() => takeSource(name)}
          >
            {t(`light.${name}`)}
          </Button>
        ))}
        <DarknessSlider
          value={darknessTried.value ?? darkness}
          onChange={tryDarkness}
          onSettle={darken}
        />
      </div>
      <Hint text={hint}>{light && buttons(lightActions(light))}</Hint>
    </div>
  );
}
