// A table on Node Socket.IO: a room, and a broadcast for each move. It stores nothing.
import { createServer } from "node:http";
import { Server } from "socket.io";
import { given, type Move, moved } from "./tables.ts";

const { port, tables } = given();
const http = createServer();
const io = new Server(http);

io.on("connection", (socket) => {
  const { table, token } = socket.handshake.auth;
  const tokens = tables[table] ?? {};
  socket.join(table);
  socket.emit("state", tokens);
  socket.on("move", (move: Move, answer: (accepted: boolean) => void) => {
    const accepted = moved(tokens[move.id], token, move);
    if (accepted) io.to(table).emit("moved", move);
    answer(accepted);
  });
});

http.listen(port, "127.0.0.1");
