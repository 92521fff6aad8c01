// A table on Colyseus: a room whose state is patched at each tick. It stores nothing.
// A third argument sets the tick, in milliseconds.
import { type Client, Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { given, type Move, moved, type Seat } from "./tables.ts";

const { port, tables } = given();
const tick = Number(process.argv[4]);

const Token = schema({ name: t.string(), owner: t.string(), x: t.number(), y: t.number() });
const State = schema({ tokens: t.map(Token) });

class Table extends Room {
  state = new State();

  onCreate({ table }: Seat): void {
    if (tick) this.patchRate = tick;
    for (const [id, token] of Object.entries(tables[table] ?? {})) {
      this.state.tokens.set(id, new Token(token));
    }
    this.onMessage("move", (client, move: Move) => {
      moved(this.state.tokens.get(move.id), client.userData, move);
    });
  }

  onJoin(client: Client, { token }: Seat): void {
    client.userData = token;
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("table", Table).filterBy(["table"]);
await server.listen(port, "127.0.0.1");
