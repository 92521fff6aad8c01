/** What notes and roll tables share: the open page, its frame, its drafts and its readers. */

import { t } from "../../i18n";
import { registerKit } from "../../state/registry";
import { isPlaying } from "../../state/session";
import { currentPage, openPage } from "./openPageAndDrafts";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  key(name) {
    const closes =
      name === "escape" && document.querySelector(".journal-page") && currentPage.value;
    if (closes) openPage(null);
    return Boolean(closes);
  },
  shortcuts: () => (isPlaying.value ? [t("journal.keys.save")] : []),
});
