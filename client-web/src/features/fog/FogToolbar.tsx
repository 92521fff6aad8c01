/** The fog tool's bar of options. */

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
import { t } from "../../i18n";
import { FinishButton, ToolHint, useToolCleanup } from "../../map/toolbarParts";
import { scene } from "../../state/currentScene";
import { players } from "../../state/teams";
import { Button } from "../../ui/Button";
import { Choice, IconButtons } from "../../ui/formFields";
import { MenuButton, type MenuItem } from "../../ui/Menu";
import { Slider } from "../../ui/Slider";
import { attempt } from "../../ui/toasts";
import { formatCells } from "../ruler/lengthText";
import { sendUndoable } from "../undo/undoAndRewind";
import {
  brushWidth,
  cancelPolygon,
  closePolygon,
  fogMode,
  paintHides,
  polygonCorners,
  setBrushWidth,
  setFogMode,
  setPaintHides,
} from "./painting";

const FOG_MODES = { brush: Brush, rectangle: Square, polygon: Pentagon };

function resetExploredItems(scene: string): MenuItem[] {
  const reset = (seat: string | null) => () =>
    attempt(sendUndoable("fog.reset", { scene, seat }, t("fog.forgotten")));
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
  useToolCleanup(cancelPolygon);
  const shown = scene.value;
  if (!shown) return null;
  const fill = (hide: boolean) => () => {
    // Only the other effect can then change anything.
    setPaintHides(!hide);
    const done = t(hide ? "fog.covered" : "fog.cleared");
    return attempt(sendUndoable("fog.fill", { scene: shown.id, hide }, done));
  };
  return (
    <div class="tool-settings">
      <div>
        <Choice
          bare
          label={t("fog.effect")}
          value={paintHides.value}
          onChange={setPaintHides}
          options={[
            { value: true, label: t("fog.hide"), icon: EyeOff },
            { value: false, label: t("fog.reveal"), icon: Eye },
          ]}
        />
        <IconButtons
          icons={FOG_MODES}
          labelOf={(mode) => `fog.${mode}`}
          value={fogMode.value}
          onChange={setFogMode}
        />
        {fogMode.value === "brush" && (
          <Slider
            label={t("fog.size")}
            value={brushWidth.value}
            text={formatCells(brushWidth.value, shown)}
            range={[0.5, 12, 0.5]}
            onChange={setBrushWidth}
          />
        )}
        <Button icon={Cloud} label={t("fog.cover")} onClick={fill(true)} />
        <Button icon={CloudOff} label={t("fog.clear")} onClick={fill(false)} />
        {shown.vision && (
          <MenuButton
            icon={Footprints}
            label={t("fog.reset")}
            actions={resetExploredItems(shown.id)}
          />
        )}
      </div>
      <ToolHint text={t(`fog.${fogMode.value}.hint`)}>
        {polygonCorners.value.length > 2 && <FinishButton run={closePolygon} />}
      </ToolHint>
    </div>
  );
}
