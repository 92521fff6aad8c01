/**
 * Doors' handles and menu items. A GM gets every wall that is a door; a player, the doors in sight.
 */

import { computed } from "@preact/signals";
import { DoorClosed, DoorOpen, Lock, LockOpen } from "lucide";
import type { Texture } from "pixi.js";
import { distance } from "../../geometry/points";
import { t } from "../../i18n";
import { handleAt } from "../../map/HandleLayer";
import { badgeTexture } from "../../map/render/paintedTextures";
import type { DoorSet, Point } from "../../net/protocol";
import { command } from "../../net/server";
import { recordsOnScene } from "../../state/currentScene";
import { isPlaying, isPlayingAsGm } from "../../state/session";
import { view } from "../../state/view";
import { ACCENT_COLOUR } from "../../ui/colours";
import { type MenuItem, menuItems } from "../../ui/Menu";
import { attempt } from "../../ui/toasts";
import { midpointOf, WALL_KINDS, walls } from "./kindsAndHitTests";

interface Door extends Point, DoorSet {
  secret: boolean;
}

const doorsInSight = recordsOnScene(() => view.doors.value);

export const doors = computed<Door[]>(() =>
  [...walls.value, ...doorsInSight.value].flatMap((wall) => {
    const { id, state } = wall;
    return state ? { id, state, secret: "secret" in wall && wall.secret, ...midpointOf(wall) } : [];
  }),
);

export const doorAt = (at: Point) => (isPlaying.value ? handleAt(at, doors.value) : undefined);

const setDoor = (id: string, state: Door["state"]) => attempt(command("door.set", { id, state }));

/**
 * Opens or closes the door at a point, and returns whether it did. A token next to a door overlaps
 * its handle, so the click goes to the nearer of the two.
 */
export function toggleDoorAt(at: Point, token: Point | undefined): boolean {
  const door = doorAt(at);
  if (!door || (token && distance(token, at) <= distance(door, at))) return false;
  void setDoor(door.id, door.state === "open" ? "closed" : "open");
  return true;
}

export function doorActions({ id, state }: DoorSet): MenuItem[] {
  const to = (wanted: Door["state"]) => ({
    label: t(`doorway.${wanted}`),
    run: () => setDoor(id, wanted),
  });
  return menuItems(
    state === "open" ? { icon: DoorClosed, ...to("closed") } : { icon: DoorOpen, ...to("open") },
    isPlayingAsGm.value &&
      (state === "locked"
        ? { icon: LockOpen, ...to("closed"), label: t("doorway.unlock") }
        : { icon: Lock, ...to("locked") }),
  );
}
export function doorBadge({ state, secret }: Door): Texture {
  const icon = { open: DoorOpen, closed: DoorClosed, locked: Lock }[state];
  const colour = { open: "#8fe36b", closed: ACCENT_COLOUR, locked: "#ff7d7d" }[state];
  return badgeTexture(icon, secret ? WALL_KINDS.secret.colour : colour);
}
