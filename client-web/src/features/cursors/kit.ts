/** Other people's cursors, and pings. */

import { Focus } from "lucide";
import { t } from "../../i18n";
import { ping } from "../../state/ownGestures";
import { registerKit } from "../../state/registry";
import { isGm, isPlayingAsGm } from "../../state/session";
import { CursorsAndPings } from "./CursorsAndPings";
import { showPing } from "./pings";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  onPing: showPing,
  actions: (at) =>
    isPlayingAsGm.value ? [{ icon: Focus, label: t("ping.pull"), run: () => ping(at, true) }] : [],
  shortcuts: () => (isGm.value ? [t("keys.pull")] : []),
  Markers: CursorsAndPings,
});
