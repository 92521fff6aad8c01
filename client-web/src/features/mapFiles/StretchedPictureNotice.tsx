/** Warns that a picture is stretched to fill a scene, whose walls may then not lie on it. */

import { t } from "../../i18n";
import { useQuery } from "../../state/useQuery";
import { Notice } from "../../ui/Notice";

type Sides = { width: number; height: number };

/** Builds the arguments of the query `picture.fit`. */
export const pictureOnScene = (picture: Sides, { width, height }: Sides) => ({
  picture_width: picture.width,
  picture_height: picture.height,
  width,
  height,
});

export function StretchedPictureNotice({
  picture,
  scene,
}: {
  picture: Sides | null;
  scene: Sides;
}) {
  const { answer } = useQuery("picture.fit", picture && pictureOnScene(picture, scene));
  if (!picture || !answer?.stretched) return null;
  const { width, height } = picture;
  return <Notice tone="warning">{t("note.picture_proportions", { width, height })}</Notice>;
}
