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
import { t } from "../i18n";
import { middle } from "../map/camera";
import type { PropUpdate, PropView } from "../net/protocol";
import { scene } from "../state/desk";
import { PICTURE_TYPES } from "../state/uploads";
import { Button } from "../ui/Button";
import { chooseFile } from "../ui/fields";
import { attempt } from "../ui/toasts";
import { chosenProp, props } from "./chosen";
import { changeProp, duplicateProp, removeProp } from "./handles";
import { uploadProp } from "./props";

function PropButtons({ prop }: { prop: PropView }) {
  const { hidden, locked, sight_only } = prop;
  const set = (fields: Omit<PropUpdate, "id">) => () => changeProp(prop.id, fields);
  const turn = set({ angle: (prop.angle + 90) % 360 });
  return (
    <fieldset aria-label={t("selection")}>
      <Button icon={RotateCw} label={t("prop.turn")} disabled={locked} onClick={turn} />
      <Button icon={BringToFront} label={t("prop.front")} onClick={set({ stack: "front" })} />
      <Button icon={SendToBack} label={t("prop.back")} onClick={set({ stack: "back" })} />
      <Button
        icon={Lock}
        label={t("prop.locked")}
        pressed={locked}
        onClick={set({ locked: !locked })}
      />
      <Button
        icon={EyeOff}
        label={t("prop.hidden")}
        pressed={hidden}
        onClick={set({ hidden: !hidden })}
      />
      {scene.value?.vision && (
        <Button
          icon={ScanEye}
          label={t("prop.sightOnly")}
          pressed={sight_only}
          onClick={set({ sight_only: !sight_only })}
        />
      )}
      <Button
        icon={CopyPlus}
        label={t("prop.duplicate")}
        disabled={!prop.picture}
        onClick={() => duplicateProp(prop)}
      />
      <Button
        icon={Trash2}
        label={t("prop.delete")}
        disabled={locked}
        onClick={() => removeProp(prop)}
      />
    </fieldset>
  );
}

const addProp = () => chooseFile(PICTURE_TYPES, (file) => attempt(uploadProp(file, middle())));

export function PropBar() {
  const prop = chosenProp.value;
  return (
    <div class="decor-bar">
      <Button icon={ImagePlus} onClick={addProp}>
        {t("prop.add")}
      </Button>
      {prop ? (
        <PropButtons prop={prop} />
      ) : (
        <small class="beside">{t(props.value.length ? "prop.hint.pick" : "prop.hint")}</small>
      )}
    </div>
  );
}
