/** The server's time. This machine's own date, which may be anything, is never read. */

import { request } from "../../net/http";
import type { ServerTime } from "../../net/protocol";

const SAMPLES = 5;
const FRESH_MS = 30_000;

let best: { lead: number; trip: number } | null = null;
let measured = -Infinity;

/** The answer that came back soonest leaves the least doubt about when it was given. */
async function measure(): Promise<void> {
  // The last measure counts as a little less sure than it was, since clocks drift apart.
  if (best) best.trip += 20;
  for (let count = 0; count < SAMPLES; count++) {
    const asked = performance.now();
    const { time } = await request<ServerTime>("", "GET", "time");
    const trip = performance.now() - asked;
    const lead = time - asked - trip / 2;
    const wrong = best && Math.abs(lead - best.lead) > (trip + best.trip) / 2;
    if (!best || trip < best.trip || wrong) best = { lead, trip };
  }
}

/** For when the machine may have slept, which stops its clock. */
export function doubtClock(): void {
  measured = -Infinity;
}

/** Null until the server has answered once. */
export function serverTime(): number | null {
  if (performance.now() - measured > FRESH_MS) {
    measured = performance.now();
    measure().catch(() => setTimeout(doubtClock, 2000));
  }
  return best && performance.now() + best.lead;
}
