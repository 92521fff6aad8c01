import { t } from "../../i18n";
import { Notice } from "../../ui/Notice";

type Sides = { width: number; height: number };

/** Less than this share is only rounding. */
const TOLERANCE = 0.01;

export const isStretched = (picture: Sides, scene: Sides) =>
  Math.abs((picture.width * scene.height) / (picture.height * scene.width) - 1) > TOLERANCE;

/** Says that a picture is stretched to fill a scene, whose walls may then not lie on it. */
export function StretchedPictureNotice({
  picture,
  scene,
}: {
  picture: Sides | null;
  scene: Sides;
}) {
  if (!picture || !isStretched(picture, scene)) return null;
  const { width, height } = picture;
  return <Notice tone="warning">{t("note.picture_proportions", { width, height })}</Notice>;
}
