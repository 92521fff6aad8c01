/** The map tool that fits the grid to the scene's picture, and its bar of options. */

import { useSignalEffect } from "@preact/signals";
import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Grid3x3 } from "lucide";
import { useRef } from "preact/hooks";
import { isHex } from "../../geometry/grid";
import { t } from "../../i18n";
import { scene, sceneId } from "../../state/currentScene";
import type { MapTool } from "../../state/kit";
import { setTool } from "../../state/uiState";
import { Button } from "../../ui/Button";
import { Choice, NumberField } from "../../ui/formFields";
import { attempt } from "../../ui/toasts";
import {
  applyFit,
  cellCounts,
  dragFrame,
  FITTING_TOOL,
  fittedGrid,
  fittingFrame,
  nudgeFrame,
  setCellCount,
  setStretching,
  stretching,
} from "./fitToPicture";

const ARROWS = [
  { key: "ArrowLeft", icon: ArrowLeft, x: -1, y: 0 },
  { key: "ArrowUp", icon: ArrowUp, x: 0, y: -1 },
  { key: "ArrowDown", icon: ArrowDown, x: 0, y: 1 },
  { key: "ArrowRight", icon: ArrowRight, x: 1, y: 0 },
] as const;

const leave = () => setTool("select");

function advice(): string {
  const layout = fittedGrid.value?.layout;
  const rounded = (side: number) => Number(side.toFixed(2));
  if (layout)
    return t("fit.size", { width: rounded(layout.width), height: rounded(layout.height) });
  if (fittingFrame.value) return t("fit.unfit");
  if (!scene.value || !isHex(scene.value)) return t("fit.squares");
  return t(scene.value.grid.endsWith("rows") ? "fit.rows" : "fit.columns");
}

function Options() {
  const begunOn = useRef(sceneId.value);
  useSignalEffect(() => void (sceneId.value === begunOn.current || leave()));
  const count = (axis: "x" | "y") => (
    <NumberField
      label={t(`fit.count.${axis}`)}
      value={cellCounts.value[axis]}
      onChange={(value) => setCellCount(axis, value)}
    />
  );
  return (
    <div class="fitting">
      <p role="status">{advice()}</p>
      <div>
        {count("x")}
        {count("y")}
        <Choice
          label={t("fit.nudge")}
          value={stretching.value}
          onChange={setStretching}
          options={[
            { value: false, label: t("fit.move") },
            { value: true, label: t("fit.stretch") },
          ]}
        />
        <span>
          {ARROWS.map((arrow) => (
            <Button
              key={arrow.key}
              icon={arrow.icon}
              label={t(`fit.${arrow.key}`)}
              disabled={!fittingFrame.value}
              onClick={() => nudgeFrame(arrow)}
            />
          ))}
        </span>
        <span>
          <Button onClick={leave}>{t("cancel")}</Button>
          <Button look="primary" disabled={!fittedGrid.value} onClick={() => attempt(applyFit())}>
            {t("fit.apply")}
          </Button>
        </span>
      </div>
    </div>
  );
}

export const fittingTool: MapTool = {
  name: FITTING_TOOL,
  icon: Grid3x3,
  label: "fit.title",
  forGm: true,
  drag: dragFrame,
  key(event) {
    const arrow = fittingFrame.value && ARROWS.find(({ key }) => key === event.key);
    if (arrow) nudgeFrame(arrow, event.shiftKey || stretching.value);
    return Boolean(arrow);
  },
  Options,
};
