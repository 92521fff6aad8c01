/** What notes and roll tables share: the open page, its frame, its drafts and its readers. */

import { t } from "../../i18n";
import { registerKit } from "../../state/registry";
import { isPlaying } from "../../state/session";
import { en } from "./en";
import { fr } from "./fr";
import { currentPage, openPage } from "./openPageAndDrafts";

import "./style.css";

const words = { en, fr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    journalPages: typeof words;
  }
}

registerKit({
  words,
  key(name) {
    const closes =
      name === "escape" && document.querySelector(".journal-page") && currentPage.value;
    if (closes) openPage(null);
    return Boolean(closes);
  },
  shortcuts: () => (isPlaying.value ? [t("journal.keys.save")] : []),
});
