/** This browser's seat, and the one place where the server's messages land. */

import { batch, computed, signal } from "@preact/signals";
import type { Answers } from "../net/answers";
import { Connection } from "../net/connection";
import { keyring } from "../net/keyring";
import type {
  Commands,
  MessageView,
  Person,
  Presence,
  Queries,
  ServerMessage,
  Snapshot,
} from "../net/protocol";
import { forgetOlderChat, keepDroppedChat, noticeReversals } from "./chatlog";
import { adopted, applied } from "./frames";
import { flash, ownCard } from "./intent";
import { forgetHands, seeHand, seePing } from "./others";
import { endScreening, followScreening } from "./screening";
import { loadSystem, missingSystem } from "./system";
import { edition, inPast, live, present, viewSeq } from "./view";

export const me = signal<Pick<Snapshot, "seat" | "role" | "watch"> | null>(null);
/** With the world, since its forks and restored copies have the same seats. */
export const seatKey = signal<string | null>(null);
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

export const connection = new Connection((message) => batch(() => receive(message)));

export const isCut = computed(() => ["offline", "blocked"].includes(connection.status.value));

/** What a command's result may hold, depending on the command. */
interface Result {
  id: string;
  ids: string[];
  blind: boolean;
  referred: boolean;
  seq: number;
}

export function command<Name extends keyof Commands>(
  name: Name,
  args: Commands[Name],
): Promise<Result> {
  return connection.ask("command", name, args);
}

export function query<Name extends keyof Queries>(
  name: Name,
  args: Queries[Name],
): Promise<Answers[Name]> {
  return connection.ask("query", name, args);
}

/** Of an undo or a rewind, whose sender gets a toast. */
const isNotice = ({ card }: MessageView) =>
  typeof card?.title === "object" && card.title.key.startsWith("history.");

/** A card of one's own making, or one that points at one's token. */
function concernsMe({ seat, card }: MessageView): boolean {
  const mine = me.value?.seat;
  const isMine = (id: string | null | undefined) => live.tokens.value[id ?? ""]?.owner === mine;
  return !!card && (seat === mine || card.marks.some(({ at, to }) => isMine((to ?? at).token)));
}

function rememberLink({ world, seat }: Snapshot): void {
  seatKey.value = `${world}.${seat}`;
  keyring.stow(`seat.${seatKey.value}`, connection.token, `seat=${seatKey.value}`);
  keyring.set("last", connection.token);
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
      forgetOlderChat();
      forgetHands();
      break;
    case "delta": {
      const before = live.messages.value;
      present.value = applied(present.value, message.ops);
      viewSeq.value = message.seq;
      keepDroppedChat(before);
      noticeReversals(before);
      if (connection.status.value !== "online") {
        forgetHands();
        endScreening();
      } else if (before !== live.messages.value && !inPast.value) {
        const added = Object.values(live.messages.value).filter(({ id }) => !before[id]);
        flash(added.flatMap(({ card }) => card?.marks ?? []));
        const own = added.findLast(concernsMe);
        if (own && !isNotice(own)) ownCard.value = own.card;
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
