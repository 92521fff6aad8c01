/** Doors' handles. A GM has the walls that are doors; a player, the doors in sight. */
import { computed } from "@preact/signals";
import { DoorClosed, DoorOpen, Lock, LockOpen } from "lucide";
import { t } from "../i18n";
import { zoom } from "../map/camera";
import { clamp } from "../map/grid";
import { distance } from "../map/points";
import type { DoorSet, Point } from "../net/protocol";
import { onScene } from "../state/desk";
import { command, isMastering, isPlaying } from "../state/session";
import { view } from "../state/view";
import { type Action, offered } from "../ui/Menu";
import { coarse } from "../ui/media";
import { attempt } from "../ui/toasts";
import { middleOf, walls } from "./masonry";

export interface Door extends Point, DoorSet {
  secret: boolean;
}

const inSight = onScene(() => view.doors.value);

export const doors = computed<Door[]>(() =>
  [...walls.value, ...inSight.value].flatMap((one) => {
    const { id, state } = one;
    return state ? { id, state, secret: "secret" in one && one.secret, ...middleOf(one) } : [];
  }),
);

/** In cells: part of one, within what is easy to see and to hit. */
export const handleSize = computed(() => clamp(zoom.value / 2, 16, 36) / zoom.value);

/** The nearest of some handles, if the point is on it. */
export function handleAt<One extends Point>(at: Point, all: One[]): One | undefined {
  const least = coarse.matches ? 18 : 0;
  const reach = Math.max(handleSize.value / 2, least / zoom.value);
  return all
    .filter((one) => distance(one, at) <= reach)
    .sort((a, b) => distance(a, at) - distance(b, at))[0];
}

export const doorAt = (at: Point) => (isPlaying.value ? handleAt(at, doors.value) : undefined);

const setDoor = (id: string, state: Door["state"]) => attempt(command("door.set", { id, state }));

/** A token next to a door overlaps its handle, and the click goes to the nearer. */
export function swingDoorAt(at: Point, token: Point | undefined): boolean {
  const door = doorAt(at);
  if (!door || (token && distance(token, at) <= distance(door, at))) return false;
  void setDoor(door.id, door.state === "open" ? "closed" : "open");
  return true;
}

export function doorActions({ id, state }: DoorSet): Action[] {
  const to = (wanted: Door["state"]) => ({
    label: t(`doorway.${wanted}`),
    run: () => setDoor(id, wanted),
  });
  return offered(
    state === "open" ? { icon: DoorClosed, ...to("closed") } : { icon: DoorOpen, ...to("open") },
    isMastering.value &&
      (state === "locked"
        ? { icon: LockOpen, ...to("closed"), label: t("doorway.unlock") }
        : { icon: Lock, ...to("locked") }),
  );
}
