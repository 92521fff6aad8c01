import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { request } from "../net/http";
import type { SeatInfo, Seating } from "../net/protocol";
import { connection } from "../net/server";
import { presence } from "./session";

/** Every seat of the world, which only a GM may list. A failure leaves the last list standing. */
export function useSeats(): readonly SeatInfo[] {
  const seats = useSignal<readonly SeatInfo[]>([]);
  // Presence names no spectators' seat, but it comes again when one is made or used.
  useEffect(() => {
    request<Seating>(connection.token, "GET", "seats").then(
      (seating) => (seats.value = seating.seats),
      () => {},
    );
  }, [presence.value]);
  return seats.value;
}
