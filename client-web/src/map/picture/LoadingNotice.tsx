import { t } from "../../i18n";
import { Notice } from "../../ui/Notice";
import { shownLoading } from "./loadingProgress";
import { cutting } from "./tilingProgress";

/** The progress of the scene's picture, as the server cuts it and as the page fetches it. */
export function LoadingNotice() {
  const share = cutting.value ?? shownLoading.value;
  if (share === null) return null;
  if (share === "failed") return <Notice tone="warning">{t("tiles.failed")}</Notice>;
  return (
    <label class="upload floating cutting">
      {t(cutting.value === null ? "tiles.loading" : "tiles.cutting")}
      <progress value={share === "waiting" ? 0 : share} />
    </label>
  );
}
