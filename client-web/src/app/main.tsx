/** The client's entry point, which shows the page that the address asks for. */

import { render } from "preact";
import { BroadcastPage } from "../features/broadcast/BroadcastPage";
import { applyBroadcastOptions, broadcastVariantOf } from "../features/broadcast/broadcastLink";
import { browserStorage } from "../net/browserStorage";
import { connection } from "../net/server";
import { Overlays } from "../ui/Overlays";
import { HostPage } from "./lobby/HostPage";
import { NoAccessPage } from "./NoAccessPage";
import { TablePage } from "./table/TablePage";

// Later styles win: the features' over the frame's, and those for small screens over all.
import "./frame.css";
import "./kits";
import "./words";
import "./smallScreens.css";

/** Chooses the page from the URL fragment: a link's secret, or the name of one stored here. */
function page() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const seat = asked.get("seat");
  const invited = asked.get("join") ?? (seat && browserStorage.get(`seat.${seat}`));
  const variant = broadcastVariantOf(asked);
  if (invited && variant) {
    applyBroadcastOptions(asked);
    return <BroadcastPage token={invited} variant={variant} />;
  }
  if (invited) return <TablePage token={invited} />;
  if (seat) return <NoAccessPage forgotten="seat" />;
  // A stream must never fall back on the lobby.
  if (variant) return <NoAccessPage />;
  const host = asked.get("host") ?? browserStorage.get("host");
  if (host) return <HostPage key={host} token={host} open={asked.get("open")} />;
  const last = location.hash.length > 1 ? null : browserStorage.get("last");
  return last ? (
    <TablePage token={last} />
  ) : (
    <NoAccessPage forgotten={asked.has("lobby") ? "host" : undefined} />
  );
}

function show(): void {
  render(
    <>
      {page()}
      <Overlays />
    </>,
    document.body,
  );
}

// A page holds one table in its life, so leaving one starts afresh.
addEventListener("hashchange", () => (connection.token ? location.reload() : show()));
show();
