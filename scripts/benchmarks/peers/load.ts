// Many clients in one process. It takes orders on standard input, a line of JSON for each, and
// answers likewise. Times are milliseconds on the machine's clock, which every process shares.
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { type Client, WIRES } from "./clients.ts";
import type { Move, Place, Seat } from "./tables.ts";

type Sighting = [token: string, id: string, x: number, y: number, time: number, client: number];

const clients: { seat: Seat; client: Client }[] = [];
const byToken = new Map<string, Client>();
let sightings: Sighting[] = [];

const now = (): number => Number(process.hrtime.bigint()) / 1e6;

const ORDERS = {
  /** One client in `watched` notes what it sees, and when. */
  async join(wire: keyof typeof WIRES, seats: Seat[], atOnce: number, watched: number) {
    const began = now();
    const waiting = seats.entries();
    const queue = async () => {
      for (const [n, seat] of waiting) {
        const note = ({ id, x, y }: Move) => sightings.push([seat.token, id, x, y, now(), n]);
        const client = await WIRES[wire](seat, n % watched ? undefined : note);
        clients.push({ seat, client });
        byToken.set(seat.token, client);
      }
    };
    await Promise.all(Array.from({ length: atOnce }, queue));
    return [began, now()];
  },

  /** Each move leaves at its time, whatever became of the others. Answers when each did. */
  async play(moves: (Move & { at: number; by: string })[]) {
    const began = now();
    const sent = [];
    for (const { at, by, ...move } of moves) {
      const early = began + at - now();
      if (early > 0) await sleep(early);
      sent.push(now());
      byToken.get(by)?.move(move);
    }
    return sent;
  },

  /** How many clients still have a token out of place when `patience` runs out. */
  async settle(tables: Record<string, Record<string, Place>>, patience: number) {
    const deadline = now() + patience;
    let wrong = clients;
    while (wrong.length && now() < deadline) {
      await sleep(20);
      wrong = wrong.filter(({ seat, client }) =>
        Object.entries(tables[seat.table] ?? {}).some(
          ([id, { x, y }]) => client.place(id)?.x !== x || client.place(id)?.y !== y,
        ),
      );
    }
    return wrong.length;
  },

  sightings() {
    const taken = sightings;
    sightings = [];
    return taken;
  },

  snapshots: () => clients.reduce((sum, { client }) => sum + (client.snapshots ?? 0), 0),

  reading(on: boolean) {
    for (const { client } of clients) client.socket?.[on ? "resume" : "pause"]();
  },

  async talk(by: string, lines: number, length: number) {
    for (let line = 0; line < lines; line++) {
      await byToken.get(by)?.command?.("chat.send", { text: `${line} `.padEnd(length, "a") });
    }
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...args]: [keyof typeof ORDERS, ...unknown[]] = JSON.parse(line);
  console.log(JSON.stringify((await Reflect.apply(ORDERS[name], ORDERS, args)) ?? null));
}
process.exit();
