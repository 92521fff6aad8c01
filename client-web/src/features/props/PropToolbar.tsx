/** The prop tool's bar of options. */

import {
  BringToFront,
  CopyPlus,
  EyeOff,
  ImagePlus,
  Lock,
  RotateCw,
  ScanEye,
  SendToBack,
  Trash2,
} from "lucide";
import { t } from "../../i18n";
import { viewCentre } from "../../map/camera";
import type { PropUpdate, PropView } from "../../net/protocol";
import { PICTURE_TYPES } from "../../net/uploads";
import { scene } from "../../state/currentScene";
import { Button } from "../../ui/Button";
import { chooseFile } from "../../ui/formFields";
import { changeProps, duplicateProps, removeProps, unlockedProps } from "./editing";
import { uploadProp } from "./placement";
import { sceneProps, selectedProps } from "./sceneProps";

function PropButtons({ selected }: { selected: PropView[] }) {
  const locked = selected.every((prop) => prop.locked);
  const set = (fields: Omit<PropUpdate, "id">) => () =>
    changeProps(selected.map(({ id }) => ({ id, ...fields })));
  function toggle(flag: "hidden" | "locked" | "sight_only") {
    const pressed = selected.every((prop) => prop[flag]);
    return { pressed, onClick: set({ [flag]: !pressed }) };
  }
  const turn = () =>
    changeProps(
      unlockedProps(selected).map(({ id, angle }) => ({ id, angle: (angle + 90) % 360 })),
    );
  return (
    <fieldset aria-label={t("selection")}>
      <Button icon={RotateCw} label={t("prop.turn")} disabled={locked} onClick={turn} />
      <Button icon={BringToFront} label={t("prop.front")} onClick={set({ stack: "front" })} />
      <Button icon={SendToBack} label={t("prop.back")} onClick={set({ stack: "back" })} />
      <Button icon={Lock} label={t("prop.locked")} {...toggle("locked")} />
      <Button icon={EyeOff} label={t("prop.hidden")} {...toggle("hidden")} />
      {scene.value?.vision && (
        <Button icon={ScanEye} label={t("prop.sightOnly")} {...toggle("sight_only")} />
      )}
      <Button
        icon={CopyPlus}
        label={t("prop.duplicate")}
        disabled={!selected.some(({ picture }) => picture)}
        onClick={() => duplicateProps(selected)}
      />
      <Button
        icon={Trash2}
        label={t("prop.delete", { count: selected.length })}
        disabled={locked}
        onClick={() => removeProps(selected)}
      />
    </fieldset>
  );
}

const addProp = () => chooseFile(PICTURE_TYPES, (file) => uploadProp(file, viewCentre()));

export function PropToolbar() {
  const selected = selectedProps.value;
  return (
    <div class="object-bar">
      <Button icon={ImagePlus} onClick={addProp}>
        {t("prop.add")}
      </Button>
      {selected.length ? (
        <PropButtons selected={selected} />
      ) : (
        <small class="beside">{t(sceneProps.value.length ? "prop.hint.pick" : "prop.hint")}</small>
      )}
    </div>
  );
}
