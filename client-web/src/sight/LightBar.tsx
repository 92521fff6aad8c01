import { Lightbulb, LightbulbOff, Pencil, Trash2 } from "lucide";
import { formatDistance, t } from "../i18n";
import type { LightView } from "../net/protocol";
import { scene } from "../state/desk";
import { command } from "../state/session";
import { Button } from "../ui/Button";
import type { Action } from "../ui/Menu";
import { attempt } from "../ui/toasts";
import { buttons, Hint, useTidying } from "./bars";
import { editLamp } from "./LightDialog";
import {
  changeLamp,
  chosenLamp,
  deleteLamp,
  litId,
  placing,
  SOURCE_NAMES,
  SOURCES,
  sourceOf,
  takeSource,
} from "./lamps";
import { darknessTried } from "./lighting";
import { DarknessSlider } from "./SightFields";

export const lampActions = (lamp: LightView): Action[] => [
  { icon: Pencil, label: t("light.edit"), run: () => editLamp(lamp) },
  {
    icon: lamp.hidden ? Lightbulb : LightbulbOff,
    label: t(lamp.hidden ? "light.kindle" : "light.douse"),
    run: () => attempt(changeLamp(lamp.id, { hidden: !lamp.hidden })),
  },
  { icon: Trash2, label: t("delete"), run: () => deleteLamp(lamp.id) },
];

export function LightBar() {
  useTidying(() => (litId.value = darknessTried.value = null));
  const [shown, lamp] = [scene.value, chosenLamp.value];
  if (!shown) return null;
  const { id, darkness, distance, unit } = shown;
  async function darken(darkness: number): Promise<void> {
    await attempt(command("scene.update", { id, darkness }));
    if (darknessTried.value === darkness) darknessTried.value = null;
  }
  const reach = (name: "bright" | "dim") => formatDistance((lamp?.[name] ?? 0) * distance, unit);
  const hint = lamp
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
            pressed={name === (lamp ? sourceOf(lamp) : placing.value)}
            onClick={() => takeSource(name)}
          >
            {t(`light.${name}`)}
          </Button>
        ))}
        <DarknessSlider
          value={darknessTried.value ?? darkness}
          onChange={(tried) => (darknessTried.value = tried)}
          onSettle={darken}
        />
      </div>
      <Hint text={hint}>{lamp && buttons(lampActions(lamp))}</Hint>
    </div>
  );
}
