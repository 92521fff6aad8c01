"""Tables on python-socketio, with a SQLite commit for each move, as durable as Tabard's.

It commits on the event loop, which spares it the cost of a thread. A third argument turns off
the compression that uvicorn gives websockets by default.
"""

import json
import sqlite3
import sys
from pathlib import Path
from typing import Any

import socketio
import uvicorn


def main(port: int, file: Path, *, deflate: bool) -> None:
    tables = json.loads(file.read_text())
    seats: dict[str, tuple[str, str]] = {}
    store = sqlite3.connect(file.with_name("moves.sqlite"), isolation_level=None)
    store.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (id, x, y)"
    )
    server = socketio.AsyncServer(async_mode="asgi")

    async def connect(sid: str, _: object, auth: dict[str, str]) -> None:
        seats[sid] = auth["table"], auth["token"]
        await server.enter_room(sid, auth["table"])
        await server.emit("state", tables[auth["table"]], to=sid)

    async def move(sid: str, move: dict[str, Any]) -> bool:
        table, seat = seats[sid]
        token = tables[table].get(move["id"])
        if token is None or token["owner"] != seat:
            return False
        store.execute("INSERT INTO moves VALUES (:id, :x, :y)", move)
        token.update(x=move["x"], y=move["y"])
        await server.emit("moved", move, room=table)
        return True

    server.on("connect", connect)
    server.on("move", move)
    app = socketio.ASGIApp(server)
    uvicorn.run(app, port=port, log_level="warning", ws_per_message_deflate=deflate)


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]), deflate=not sys.argv[3:])
