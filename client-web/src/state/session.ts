/** This browser's seat, and the one place where the server's messages land. */

import { computed } from "@preact/signals";
import { browserStorage } from "../net/browserStorage";
import type { Person, Presence, ServerMessage, Snapshot } from "../net/protocol";
import { connection, onServerMessage, seatKey, setSeatKey } from "../net/server";
import { createSignal } from "../signals/createSignal";
import { kits } from "./registry";
import { forgetHands, seeHand } from "./remoteGestures";
import { loadSystem, missingSystem } from "./ruleSystem";
import {
  adoptSnapshot,
  applyDelta,
  endScreening,
  followScreening,
  inPast,
  live,
  present,
} from "./view";

const [me, setMe] = createSignal<Pick<Snapshot, "seat" | "role" | "watch"> | null>(null);
const [presence, setPresence] = createSignal<Presence | null>(null);

export { me, presence };

export const isGm = computed(() => me.value?.role === "gm");
export const takesPart = computed(
  () => me.value !== null && me.value.role !== "spectator" && !missingSystem.value,
);
/** Whether to offer any way to act on what the page shows. The past has none. */
export const isPlaying = computed(() => takesPart.value && !inPast.value);
export const isMastering = computed(() => isGm.value && isPlaying.value);

export const personAt = (seat: string | null): Person | undefined =>
  presence.value?.people.find((person) => person.seat === seat);

export const myself = computed(() => personAt(me.value?.seat ?? null));

function rememberLink({ world, seat }: Snapshot): void {
  setSeatKey(`${world}.${seat}`);
  browserStorage.stow(`seat.${seatKey.value}`, connection.token, `seat=${seatKey.value}`);
  browserStorage.set("last", connection.token);
}

function receive(message: ServerMessage): void {
  switch (message.t) {
    case "snapshot":
      setMe({ seat: message.seat, role: message.role, watch: message.watch });
      rememberLink(message);
      loadSystem(message);
      adoptSnapshot(message);
      endScreening();
      forgetHands();
      for (const kit of kits) kit.onSnapshot?.();
      break;
    case "delta": {
      const before = present.value;
      applyDelta(message);
      for (const kit of kits) kit.onDelta?.(before);
      if (connection.status.value !== "online") {
        forgetHands();
        endScreening();
      } else if (before.messages !== live.messages.value && !inPast.value) {
        const added = Object.values(live.messages.value).filter(({ id }) => !before.messages[id]);
        for (const kit of kits) kit.onNewMessages?.(added);
      }
      break;
    }
    case "presence":
      setPresence(message);
      break;
    case "screening":
      followScreening(message);
      break;
    case "hand":
      seeHand(message);
      break;
    case "ping":
      for (const kit of kits) kit.onPing?.(message);
      break;
  }
}

onServerMessage(receive);
