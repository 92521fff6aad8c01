/** The host's page, which gets a lasting host link and then shows the lobby. */

import { browserStorage } from "../../net/browserStorage";
import { request } from "../../net/http";
import { useLoaded } from "../../ui/useLoaded";
import { LobbyPage } from "./LobbyPage";

/**
 * Gets this browser a host link of its own, since the one that a server prints ends when it stops.
 */
async function lastingToken(given: string): Promise<string> {
  const kept = browserStorage.get("host");
  for (const token of new Set([given, kept ?? given])) {
    const answer = request<{ token: string }>(token, "POST", "host/lasting-link", { kept });
    const found = await answer.catch(() => null);
    if (found) return found.token;
  }
  // The lobby then says why it does not open.
  return given;
}

/** The lobby, once this browser has a host link that will outlast the server's run. */
export function HostPage({ token, open }: { token: string; open: string | null }) {
  const lasting = useLoaded(() => lastingToken(token));
  return lasting ? <LobbyPage token={lasting} open={open} /> : null;
}
