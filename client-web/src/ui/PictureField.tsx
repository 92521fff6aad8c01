/** A form control that uploads, changes or removes a picture. */

import { ImageOff, ImagePlus } from "lucide";
import { t } from "../i18n";
import type { PictureInfo } from "../net/protocol";
import { PICTURE_TYPES, uploadPicture } from "../net/uploads";
import { Button } from "./Button";
import { chooseFile } from "./formFields";

export function PictureField(props: {
  value: string | null;
  onChange: (picture: PictureInfo | null) => void;
}) {
  const use = (file: File) => uploadPicture(file).then(props.onChange);
  return (
    <div class="row">
      <Button icon={ImagePlus} onClick={() => chooseFile(PICTURE_TYPES, use)}>
        {t(props.value ? "picture.change" : "picture.choose")}
      </Button>
      {props.value && (
        <Button icon={ImageOff} label={t("picture.remove")} onClick={() => props.onChange(null)} />
      )}
    </div>
  );
}
