/** Other people's cursors, and pings. */

import { Focus } from "lucide";
import { t } from "../../i18n";
import { ping } from "../../state/ownGestures";
import { registerKit } from "../../state/registry";
import { isGm, isPlayingAsGm } from "../../state/session";
import { CursorsAndPings } from "./CursorsAndPings";
import { en } from "./en";
import { fr } from "./fr";
import { showPing } from "./pings";

import "./style.css";

const words = { en, fr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    cursors: typeof words;
  }
}

registerKit({
  words,
  onPing: showPing,
  actions: (at) =>
    isPlayingAsGm.value ? [{ icon: Focus, label: t("ping.pull"), run: () => ping(at, true) }] : [],
  shortcuts: () => (isGm.value ? [t("keys.pull")] : []),
  Markers: CursorsAndPings,
});
