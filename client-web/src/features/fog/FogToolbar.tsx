import {
  Brush,
  Cloud,
  CloudOff,
  Eye,
  EyeOff,
  Footprints,
  Pentagon,
  Square,
  User,
  Users,
} from "lucide";
import { formatDistance, t } from "../../i18n";
import { Finish, Hint, useTidying } from "../../map/toolbarParts";
import { scene } from "../../state/currentScene";
import { players } from "../../state/teams";
import { Button } from "../../ui/Button";
import { Choice } from "../../ui/formFields";
import { type Action, MenuButton } from "../../ui/Menu";
import { Slider } from "../../ui/Slider";
import { attempt } from "../../ui/toasts";
import { undoable } from "../undo/undoAndRewind";
import {
  brushWidth,
  closePolygon,
  corners,
  dropPolygon,
  hiding,
  implement,
  setBrushWidth,
  setHiding,
  takeImplement,
} from "./painting";

const IMPLEMENTS = [
  ["brush", Brush],
  ["rectangle", Square],
  ["polygon", Pentagon],
] as const;

function forgetting(scene: string): Action[] {
  const reset = (seat: string | null) => () =>
    attempt(undoable("fog.reset", { scene, seat }, t("fog.forgotten")));
  return [
    { icon: Users, label: t("fog.reset.all"), run: reset(null) },
    ...players.value.map(({ seat, name }) => ({
      icon: User,
      label: t("fog.reset.one", { name }),
      run: reset(seat),
    })),
  ];
}

export function FogToolbar() {
  useTidying(dropPolygon);
  const shown = scene.value;
  if (!shown) return null;
  const fill = (hide: boolean) => () => {
    // Only the other effect can then change anything.
    setHiding(!hide);
    const done = t(hide ? "fog.covered" : "fog.cleared");
    return attempt(undoable("fog.fill", { scene: shown.id, hide }, done));
  };
  return (
    <div class="sight-bar">
      <div>
        <Choice
          bare
          label={t("fog.effect")}
          value={hiding.value}
          onChange={setHiding}
          options={[
            { value: true, label: t("fog.hide"), icon: EyeOff },
            { value: false, label: t("fog.reveal"), icon: Eye },
          ]}
        />
        {IMPLEMENTS.map(([name, icon]) => (
          <Button
            key={name}
            icon={icon}
            label={t(`fog.${name}`)}
            pressed={implement.value === name}
            onClick={() => takeImplement(name)}
          />
        ))}
        {implement.value === "brush" && (
          <Slider
            label={t("fog.size")}
            value={brushWidth.value}
            text={formatDistance(brushWidth.value * shown.distance, shown.unit)}
            range={[0.5, 12, 0.5]}
            onChange={setBrushWidth}
          />
        )}
        <Button icon={Cloud} label={t("fog.cover")} onClick={fill(true)} />
        <Button icon={CloudOff} label={t("fog.clear")} onClick={fill(false)} />
        {shown.vision && (
          <MenuButton icon={Footprints} label={t("fog.reset")} actions={forgetting(shown.id)} />
        )}
      </div>
      <Hint text={t(`fog.${implement.value}.hint`)}>
        {corners.value.length > 2 && <Finish run={closePolygon} />}
      </Hint>
    </div>
  );
}
