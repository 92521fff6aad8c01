/** This browser's seat, and the one place where the server's messages land. */
import { batch, computed, signal } from "@preact/signals";
import { Connection } from "../net/connection";
import { keyring } from "../net/keyring";
import type { Commands, Person, Presence, Queries, ServerMessage, Snapshot } from "../net/protocol";
import { forgetOlderChat, keepDroppedChat } from "./chatlog";
import { flash, ownCard } from "./intent";
import { forgetHands, seeHand, seePing } from "./others";
import { loadSystem, missingSystem } from "./system";
import { applyDelta, replaceView, view } from "./view";

export const me = signal<Pick<Snapshot, "seat" | "role"> | null>(null);
export const presence = signal<Presence | null>(null);

export const isGm = computed(() => me.value?.role === "gm");
export const isPlaying = computed(
  () => me.value !== null && me.value.role !== "spectator" && !missingSystem.value,
);

export const personAt = (seat: string | null): Person | undefined =>
  presence.value?.people.find((person) => person.seat === seat);

export const connection = new Connection((message) => batch(() => receive(message)));

export const isCut = computed(() => ["offline", "blocked"].includes(connection.status.value));

/** What a command's result may hold, depending on the command. */
interface Result {
  id: string;
  ids: string[];
  blind: boolean;
  referred: boolean;
}

export function command<Name extends keyof Commands>(
  name: Name,
  args: Commands[Name],
): Promise<Result> {
  return connection.ask("command", name, args);
}

export function query<Answer, Name extends keyof Queries>(
  name: Name,
  args: Queries[Name],
): Promise<Answer> {
  return connection.ask("query", name, args);
}

function receive(message: ServerMessage): void {
  switch (message.t) {
    case "snapshot":
      me.value = { seat: message.seat, role: message.role };
      keyring.stow(`seat.${message.seat}`, connection.token, `seat=${message.seat}`);
      keyring.set("last", connection.token);
      loadSystem(message);
      replaceView(message);
      forgetOlderChat();
      forgetHands();
      break;
    case "delta": {
      const before = view.messages.value;
      applyDelta(message);
      keepDroppedChat(before);
      if (connection.status.value !== "online") forgetHands();
      else if (before !== view.messages.value) {
        const added = Object.values(view.messages.value).filter(({ id }) => !before[id]);
        flash(added.flatMap(({ card }) => card?.marks ?? []));
        const own = added.findLast(({ seat, card }) => card && seat === me.value?.seat);
        if (own) ownCard.value = own.card;
      }
      break;
    }
    case "presence":
      presence.value = message;
      break;
    case "hand":
      seeHand(message);
      break;
    case "ping":
      seePing(message);
      break;
  }
}
