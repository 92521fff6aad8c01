/** The progress bar of the scene's picture, as the server tiles it and as the page fetches it. */

import { t } from "../../i18n";
import { Notice } from "../../ui/Notice";
import { shownLoading } from "./loadingProgress";
import { tilingProgress } from "./tilingProgress";

export function LoadingNotice() {
  const share = tilingProgress.value ?? shownLoading.value;
  if (share === null) return null;
  if (share === "failed") return <Notice tone="warning">{t("tiles.failed")}</Notice>;
  return (
    <label class="upload floating map-loading">
      {t(tilingProgress.value === null ? "tiles.loading" : "tiles.cutting")}
      <progress value={share === "waiting" ? 0 : share} />
    </label>
  );
}
