/** This browser's seat, and the one place where the server's messages land. */

import { computed, signal } from "@preact/signals";
import { browserStorage } from "../net/browserStorage";
import type { Person, Presence, ServerMessage, Snapshot } from "../net/protocol";
import { connection, onServerMessage, seatKey } from "../net/server";
import { kits } from "./registry";
import { forgetHands, seeHand, seePing } from "./remoteGestures";
import { loadSystem, missingSystem } from "./ruleSystem";
import { endScreening, followScreening } from "./sharedReplay";
import { edition, inPast, live, present, viewSeq } from "./view";
import { adopted, applied } from "./viewDeltas";

export const me = signal<Pick<Snapshot, "seat" | "role" | "watch"> | null>(null);
export const presence = signal<Presence | null>(null);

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
  seatKey.value = `${world}.${seat}`;
  browserStorage.stow(`seat.${seatKey.value}`, connection.token, `seat=${seatKey.value}`);
  browserStorage.set("last", connection.token);
}

function receive(message: ServerMessage): void {
  switch (message.t) {
    case "snapshot":
      me.value = { seat: message.seat, role: message.role, watch: message.watch };
      rememberLink(message);
      loadSystem(message);
      present.value = adopted(message.view);
      viewSeq.value = message.seq;
      edition.value += 1;
      endScreening();
      forgetHands();
      for (const kit of kits) kit.onSnapshot?.();
      break;
    case "delta": {
      const before = present.value;
      present.value = applied(present.value, message.ops);
      viewSeq.value = message.seq;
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
      presence.value = message;
      break;
    case "screening":
      followScreening(message);
      break;
    case "hand":
      seeHand(message);
      break;
    case "ping":
      seePing(message);
      break;
  }
}

onServerMessage(receive);
