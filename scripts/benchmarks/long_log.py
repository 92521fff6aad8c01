"""Records a world with a log of any length, played by the real rules on the same table."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from tabard.engine.batches import Receipt
from tabard.engine.commands import CommandRequest
from tabard.engine.entries import Entry
from tabard.store import log, seats, snapshots, worlds
from tabard.store.storage import Storage
from tabard.store.world_replica import WorldReplica
from tabard.table.timeline.chapters import LONG_PAUSE_MS
from tabard_protocol.model import Plain

TOKENS, WALLS, ENTRIES_PER_CHAPTER = 60, 500, 2000


def record_world(storage: Storage, entries: int) -> str:
    """Store a world whose log has that many entries, and return its id."""
    rng, ticks = random.Random(0), count()

    def now() -> int:
        tick = next(ticks)
        return 1_000_000_000_000 + 5000 * tick + LONG_PAUSE_MS * (tick // ENTRIES_PER_CHAPTER)

    with storage.database.writing() as session:
        world = worlds.create(session, f"{entries} entries", "generic")
        gm = seats.create(session, world, "gm")
        replica = WorldReplica(session, world, replace(storage.environment, now=now))
        walls = [
            _random_point(rng, "1") | _random_point(rng, "2") | {"kind": "wall"}
            for _ in range(WALLS)
        ]
        plan = {"name": "Keep", "width": 50, "height": 50, "walls": walls, "lights": []}
        scene = replica.execute(session, "scene.import", plan).result["id"]
        replica.execute(session, "scene.activate", {"id": scene})
        army = [{"scene": scene, "name": f"Orc {n}", **_random_point(rng)} for n in range(TOKENS)]
        tokens = replica.execute(session, "tokens.create", {"tokens": army}).result["ids"]

        version, unwritten = replica.version, list[Entry]()
        for name, args in _commands(rng, tokens):
            done = replica.state.seq == entries
            if unwritten and (done or name == "history.undo"):
                log.append(session, version, unwritten, ())
                version, unwritten = replica.version, []
            if done:
                return world
            request = CommandRequest(replica.roster.seats[gm], f"c{replica.state.seq}", name, args)
            batch = replica.decide([request], {}, session if name == "history.undo" else None)
            assert isinstance(batch.answers[0], Receipt), batch.answers
            replica.advance(batch.steps[0])
            unwritten.append(batch.steps[0].entry)
            if replica.state.seq % snapshots.INTERVAL_ENTRIES == 0:
                snapshots.save(session, world, 0, replica.state.seq, snapshots.pack(replica.state))
    raise AssertionError


def _random_point(rng: random.Random, suffix: str = "") -> Plain:
    return {axis + suffix: rng.randrange(50) + 0.5 for axis in "xy"}


def _commands(rng: random.Random, tokens: list[str]) -> Iterator[tuple[str, Plain]]:
    """Yield commands for ever: in each 100, 84 moves, 5 wounds, 5 rolls, 5 lines and an undo."""
    while True:
        for _ in range(5):
            bar = {"label": "Life", "value": rng.randrange(20), "max": 20}
            yield "token.update", {"id": rng.choice(tokens), "bars": [bar]}
            yield "chat.send", {"text": "/r 1d20+5 # Attack"}
            yield "chat.send", {"text": "I run behind the pillar and ready my bow."}
        for _ in range(84):
            yield "token.move", {"id": rng.choice(tokens), **_random_point(rng)}
        yield "history.undo", {}
