/** A hook that lists the world's seats for a GM. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { SeatInfo, Seating } from "../net/protocol";
import { seatRequest } from "../net/server";
import { presence } from "./session";

/** Returns every seat of the world, which only a GM may list. A failure keeps the last list. */
export function useSeats(): readonly SeatInfo[] {
  const seats = useSignal<readonly SeatInfo[]>([]);
  // Presence names no spectators' seat, but it comes again when one is made or used.
  useEffect(() => {
    seatRequest<Seating>("GET", "seats").then(
      (seating) => (seats.value = seating.seats),
      () => {},
    );
  }, [presence.value]);
  return seats.value;
}
