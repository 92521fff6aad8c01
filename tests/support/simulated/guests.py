"""One person's sockets, one after the other, and all the bytes that they brought."""

from collections import Counter

import msgpack


class Guest:
    def __init__(self, seat, token, *, narrow=False):
        self.seat, self._token, self._narrow = seat, token, narrow
        self.wire = None
        self.stalled = False
        self._wires = []

    def __str__(self):
        return f"{self.seat.name} ({self.seat.role})"

    @property
    def view(self):
        return self.wire.view

    async def connect(self, server):
        """As a client does: it keeps its view, and says how far it had read."""
        former, hello = self.wire, {"t": "hello", "protocol": 1, "token": self._token}
        self.wire, self.stalled = await server.dial(narrow=self._narrow), False
        self._wires.append(self.wire)
        if former:
            told = [msgpack.unpackb(frame) for frame in former.frames]
            hello["since"] = [m["seq"] for m in told if m["t"] in ("snapshot", "delta")][-1]
            hello["run"] = [m["run"] for m in told if m["t"] == "presence"][-1]
            self.wire.view = former.view
        await self.wire.send(**hello)
        greeting = await self.wire.next("presence", "refused")
        assert greeting["t"] == "presence", f"{self} is turned away: {greeting}"

    def cut(self):
        self.wire.connection.transport.abort()

    async def ask(self, name, args):
        await self.wire.send(t="query", id="query", name=name, args=args)
        return await self.answer("query")

    async def replay(self, seq):
        await self.wire.send(t="replay", id="replay", seq=seq)
        return await self.answer("replay")

    async def answer(self, id):
        return await self.wire.next("ack", "refused", "replay", where=lambda one: one["id"] == id)

    async def until(self, condition):
        self.stalled = False
        if not condition(self.view):
            await self.wire.next("snapshot", "delta", where=lambda _: condition(self.view))

    async def fresh_view(self, server):
        self._wires.append(await server.wire(self._token))
        self._wires[-1].connection.transport.abort()
        return self._wires[-1].view

    def heard(self):
        return b"".join(frame for wire in self._wires for frame in wire.frames)

    def recoveries(self):
        """How it was brought up to date, other than by a first snapshot."""
        counted = Counter()
        for wire in self._wires:
            first, *later = (msgpack.unpackb(frame)["t"] for frame in wire.frames)
            counted["catch-ups"] += first == "delta"
            counted["later snapshots"] += later.count("snapshot")
        return counted
