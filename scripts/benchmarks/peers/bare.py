"""The cheapest possible server, which only writes Tabard's frames to each socket in a loop.

It checks and stores nothing, and a socket that is full ends it. A third argument is the time
between two writes to the spectators, in milliseconds; with none, each move is written at once.
"""

import json
import os
import select
import socket
import sys
import time
from pathlib import Path

import msgpack
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.server import ServerProtocol


def _framed(**message: object) -> bytes:
    return Frame(Opcode.BINARY, msgpack.packb(message)).serialize(mask=False)


def _write(sockets: list[int], places: dict[str, object]) -> None:
    frame = _framed(t="delta", seq=0, ops=[("patch", "tokens", *place) for place in places.items()])
    for descriptor in sockets:
        os.write(descriptor, frame)


def main(port: int, file: Path, tick: float) -> None:
    (tokens,) = json.loads(file.read_text()).values()
    owners = {token["owner"] for token in tokens.values()}
    listener = socket.create_server(("127.0.0.1", port), backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    poll, peers = select.epoll(), dict[int, tuple[socket.socket, ServerProtocol]]()
    poll.register(listener, select.EPOLLIN)
    players, spectators, untold, due = list[int](), list[int](), dict[str, object](), 0.0
    while True:
        for ready, _ in poll.poll(max(due - time.monotonic(), 0) if untold else -1):
            if ready == listener.fileno():
                accepted = listener.accept()[0]
                peers[accepted.fileno()] = accepted, ServerProtocol()
                poll.register(accepted, select.EPOLLIN)
                continue
            protocol = peers[ready][1]
            if not (data := os.read(ready, 65536)):
                poll.unregister(ready)
                continue
            protocol.receive_data(data)
            for event in protocol.events_received():
                if isinstance(event, Request):
                    protocol.send_response(protocol.accept(event))
                    os.write(ready, b"".join(protocol.data_to_send()))
                elif isinstance(event, Frame) and "args" in (sent := msgpack.unpackb(event.data)):
                    id = sent["args"].pop("id")
                    untold[id] = sent["args"]
                    tokens[id] |= sent["args"]
                    _write(players, {id: sent["args"]})
                else:
                    (players if sent["token"] in owners else spectators).append(ready)
                    os.write(ready, _framed(t="snapshot", view={"tokens": tokens}))
        if untold and time.monotonic() >= due:
            due = time.monotonic() + tick
            _write(spectators, untold)
            untold = {}


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]) / 1000 if sys.argv[3:] else 0)
