/** The map tool that places templates, and the keys that act on the chosen one. */

import { Circle, Cone, EyeOff, RectangleHorizontal, Slash } from "lucide";
import { useLayoutEffect } from "preact/hooks";
import { stepFrom } from "../../geometry/grid";
import { ARROWS, plus } from "../../geometry/points";
import { t } from "../../i18n";
import { scene } from "../../state/currentScene";
import type { MapTool } from "../../state/kit";
import { selectedIds } from "../../state/selection";
import { isPlayingAsGm } from "../../state/session";
import { Button } from "../../ui/Button";
import { IconButtons } from "../../ui/formFields";
import {
  canChange,
  change,
  chooseTemplate,
  chosen,
  chosenId,
  dragToPlace,
  nextHidden,
  nextShape,
  remove,
  setNextHidden,
  setNextShape,
  templates,
  turn,
} from "./editing";
import { encloses } from "./geometry";
import { TURN_DEGREES } from "./TemplateToolbar";

const SHAPES = { circle: Circle, cone: Cone, line: Slash, rectangle: RectangleHorizontal };

function Options() {
  useLayoutEffect(() => {
    chooseTemplate(null);
  }, []);
  return (
    <>
      <IconButtons
        icons={SHAPES}
        labelOf={(shape) => `shape.${shape}`}
        value={nextShape.value}
        onChange={setNextShape}
      />
      {isPlayingAsGm.value && (
        <Button
          icon={EyeOff}
          label={t("template.placeHidden")}
          pressed={nextHidden.value}
          onClick={() => setNextHidden(!nextHidden.value)}
        />
      )}
      <p class="reading">{t(`shape.${nextShape.value}.hint`)}</p>
    </>
  );
}

export const templateTool: MapTool = {
  name: "template",
  icon: Cone,
  label: "template.tool",
  shortcut: "g",
  drag: dragToPlace,
  click(at) {
    const on = scene.value;
    const pointed = on && templates.value.findLast((template) => encloses(template, at, on));
    chooseTemplate(pointed?.id ?? null);
  },
  Options,
};

/** The selection that there was when the template was chosen: keys go to what was picked last. */
let selectedBefore: unknown;
chosenId.subscribe(() => queueMicrotask(() => (selectedBefore = selectedIds.peek())));

/** Moves, turns, deletes or leaves the chosen template. Returns whether it used the key. */
export function templateKey(name: string, event: KeyboardEvent): boolean {
  const [template, on] = [chosen.value, scene.value];
  if (!template || !on) return false;
  if (name === "escape") {
    chooseTemplate(null);
    return true;
  }
  const tokensPickedLater = selectedIds.value.size > 0 && selectedIds.value !== selectedBefore;
  if (tokensPickedLater || !canChange(template)) return false;
  const arrow = ARROWS.get(name);
  if (arrow && event.shiftKey && arrow.x) void turn(template, TURN_DEGREES * arrow.x);
  else if (arrow) void change(template, plus(template, stepFrom(template, arrow, on)));
  else if (name === "delete" || name === "backspace") void remove(template);
  else return false;
  return true;
}
