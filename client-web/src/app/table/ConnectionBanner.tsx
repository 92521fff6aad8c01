/** The banner that says that the connection is lost or blocked. */

import { t } from "../../i18n";
import { connection } from "../../net/server";
import { Notice } from "../../ui/Notice";

export function ConnectionBanner() {
  const status = connection.status.value;
  return (
    <div class="connection" data-status={status}>
      {(status === "offline" || status === "blocked") && (
        <Notice tone="error">
          <strong>{t(`status.${status}`)}</strong> {t(`status.${status}.detail`)}
        </Notice>
      )}
    </div>
  );
}
