import { t } from "../i18n";
import { Notice } from "../ui/Notice";
import { cutting } from "./tiling";

export function TilingNotice() {
  const share = cutting.value;
  if (share === null) return null;
  if (share === "failed") return <Notice tone="warning">{t("tiles.failed")}</Notice>;
  return (
    <label class="upload floating cutting">
      {t("tiles.cutting")}
      <progress value={share} />
    </label>
  );
}
