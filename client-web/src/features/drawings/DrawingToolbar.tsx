/** The drawing tool's bar of options. */

import { useSignal } from "@preact/signals";
import {
  BrushCleaning,
  Circle,
  Eraser,
  EyeOff,
  MousePointerClick,
  MoveUpRight,
  PaintBucket,
  Palette,
  Signature,
  Slash,
  Square,
  TextCursorInput,
  Trash2,
  Type,
  UserRound,
  Users,
} from "lucide";
import { t } from "../../i18n";
import { sceneId } from "../../state/currentScene";
import { isGm, me } from "../../state/session";
import { Button } from "../../ui/Button";
import {
  Choice,
  ColourRadios,
  IconButtons,
  type NamedColours,
  Swatches,
} from "../../ui/formFields";
import { MenuButton, type MenuItem, menuItems } from "../../ui/Menu";
import { attempt } from "../../ui/toasts";
import { sendUndoable } from "../undo/undoAndRewind";
import { editText } from "./DrawingTextDialog";
import {
  canFill,
  changeDrawings,
  type DrawingStyle,
  drawingMode,
  drawingStyle,
  erase,
  setDrawingMode,
  setDrawingStyle,
} from "./editing";
import { drawings, selectedDrawings } from "./sceneDrawings";

const MODES = {
  pick: MousePointerClick,
  freehand: Signature,
  line: Slash,
  arrow: MoveUpRight,
  rectangle: Square,
  ellipse: Circle,
  text: Type,
  eraser: Eraser,
};

const WEIGHTS = [
  { label: "draw.weight.0", width: 0.04, size: 0.3 },
  { label: "draw.weight.1", width: 0.08, size: 0.5 },
  { label: "draw.weight.2", width: 0.18, size: 0.9 },
  { label: "draw.weight.3", width: 0.4, size: 1.8 },
] as const;

const PLAIN_COLOURS: NamedColours = [
  ["#ffffff", "draw.white"],
  ["#1b1b1f", "draw.black"],
];

/** Changes the style of the selected drawings, or else of the next ones. */
function restyle(changes: Partial<DrawingStyle>): void {
  const selected = selectedDrawings.value;
  if (selected.length) void changeDrawings(selected.map(({ id }) => ({ id, ...changes })));
  else setDrawingStyle(changes);
}

function clearItem(everyones: boolean): MenuItem {
  const some = drawings.value.some(({ seat }) => everyones || seat === me.value?.seat);
  const args = { scene: sceneId.value ?? "", everyones };
  return {
    icon: everyones ? Users : UserRound,
    label: t(everyones ? "draw.clearAll" : "draw.clearMine"),
    why: some ? undefined : t("draw.none"),
    run: () => attempt(sendUndoable("drawings.clear", args, t("draw.cleared"))),
  };
}

function StyleFields({ colour, width }: DrawingStyle) {
  const binding = { value: colour, onChange: (colour: string) => restyle({ colour }) };
  return (
    <div class="style-fields">
      <Swatches label={t("field.colour")} {...binding} />
      <div class="swatches">
        <ColourRadios colours={PLAIN_COLOURS} {...binding} />
      </div>
      <Choice
        bare
        label={t("draw.weight")}
        value={WEIGHTS.find((weight) => weight.width === width)}
        options={WEIGHTS.map((value) => ({ value, label: t(value.label) }))}
        onChange={(weight) => weight && restyle({ width: weight.width, size: weight.size })}
      />
    </div>
  );
}

export function DrawingToolbar() {
  const styleOpen = useSignal(false);
  const [all, now] = [selectedDrawings.value, drawingMode.value];
  const selected = all.find(({ figure }) => canFill(figure)) ?? all[0];
  const shown = selected ?? drawingStyle.value;
  const hinted = !selected && (now === "pick" || now === "text" || now === "eraser");
  return (
    <div class="object-bar">
      <fieldset aria-label={t("draw.mode")}>
        <IconButtons
          icons={MODES}
          labelOf={(mode) => `draw.${mode}`}
          value={now}
          onChange={setDrawingMode}
        />
      </fieldset>
      <fieldset
        style={{ "--seat": shown.colour }}
        class="style-buttons"
        aria-label={t("draw.look")}
      >
        <Button
          icon={Palette}
          label={t("draw.inks")}
          pressed={styleOpen.value}
          onClick={() => (styleOpen.value = !styleOpen.value)}
        />
        <Button
          icon={PaintBucket}
          label={t("draw.filled")}
          pressed={shown.filled}
          disabled={!canFill(selected ? selected.figure : now)}
          onClick={() => restyle({ filled: !shown.filled })}
        />
        {isGm.value && (
          <Button
            icon={EyeOff}
            label={t("draw.hidden")}
            pressed={shown.hidden}
            onClick={() => restyle({ hidden: !shown.hidden })}
          />
        )}
        {all.length === 1 && selected?.figure === "text" && (
          <Button
            icon={TextCursorInput}
            label={t("draw.editText")}
            onClick={() => editText(selected)}
          />
        )}
        {selected ? (
          <Button
            icon={Trash2}
            label={t("draw.delete", { count: all.length })}
            onClick={() => erase(all)}
          />
        ) : (
          <MenuButton
            icon={BrushCleaning}
            label={t("draw.clear")}
            actions={menuItems(clearItem(false), isGm.value && clearItem(true))}
          />
        )}
      </fieldset>
      {styleOpen.value && <StyleFields {...shown} />}
      {hinted && <small>{t(`draw.hint.${now}`)}</small>}
    </div>
  );
}
