/** Estimates the server's time. This machine's own date, which may be anything, is never read. */

import { request } from "../../net/http";
import type { ServerTime } from "../../net/protocol";

const SAMPLES = 5;
const MAX_AGE_MS = 30_000;

let best: { offset: number; roundTrip: number } | null = null;
let measuredAt = -Infinity;

/**
 * Samples the server's time, and keeps the quickest answer, which leaves the least doubt about when
 * it was given.
 */
async function measure(): Promise<void> {
  // The last measure counts as a little less sure than it was, since clocks drift apart.
  if (best) best.roundTrip += 20;
  for (let count = 0; count < SAMPLES; count++) {
    const sentAt = performance.now();
    const { time } = await request<ServerTime>("", "GET", "time");
    const roundTrip = performance.now() - sentAt;
    const offset = time - sentAt - roundTrip / 2;
    const wrong = best && Math.abs(offset - best.offset) > (roundTrip + best.roundTrip) / 2;
    if (!best || roundTrip < best.roundTrip || wrong) best = { offset, roundTrip };
  }
}

/** Has the time measured again, for when the machine may have slept, which stops its clock. */
export function invalidateClock(): void {
  measuredAt = -Infinity;
}

/** Gives the server's time in milliseconds, or null until the server has answered once. */
export function serverTime(): number | null {
  if (performance.now() - measuredAt > MAX_AGE_MS) {
    measuredAt = performance.now();
    measure().catch(() => setTimeout(invalidateClock, 2000));
  }
  return best && performance.now() + best.offset;
}
