/** The pings that are showing on the map. */

import type { PingSeen } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";

const PING_MS = 2200;

const [pings, setPings] = createSignal<PingSeen[]>([]);

export { pings };

export function showPing(ping: PingSeen): void {
  setPings([...pings.value, ping]);
  setTimeout(() => {
    setPings(pings.value.filter((other) => other !== ping));
  }, PING_MS);
}
