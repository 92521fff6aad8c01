"""A long campaign, played by the real rules: the same table whatever its length."""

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

TOKENS, WALLS, EVENING = 60, 500, 2000


def record(storage: Storage, entries: int) -> str:
    """The world's id."""
    rng, ticks = random.Random(0), count()

    def now() -> int:
        tick = next(ticks)
        return 1_000_000_000_000 + 5000 * tick + LONG_PAUSE_MS * (tick // EVENING)

    with storage.database.writing() as session:
        world = worlds.create(session, f"{entries} entries", "generic")
        gm = seats.create(session, world, "gm")
        ledger = WorldReplica(session, world, replace(storage.environment, now=now))
        walls = [_spot(rng, "1") | _spot(rng, "2") | {"kind": "wall"} for _ in range(WALLS)]
        plan = {"name": "Keep", "width": 50, "height": 50, "walls": walls, "lights": []}
        scene = ledger.execute(session, "scene.import", plan).result["id"]
        ledger.execute(session, "scene.activate", {"id": scene})
        army = [{"scene": scene, "name": f"Orc {n}", **_spot(rng)} for n in range(TOKENS)]
        tokens = ledger.execute(session, "tokens.create", {"tokens": army}).result["ids"]

        mark, unwritten = ledger.version, list[Entry]()
        for name, args in _commands(rng, tokens):
            done = ledger.state.seq == entries
            if unwritten and (done or name == "history.undo"):
                log.append(session, mark, unwritten, ())
                mark, unwritten = ledger.version, []
            if done:
                return world
            request = CommandRequest(ledger.roster.seats[gm], f"c{ledger.state.seq}", name, args)
            batch = ledger.decide([request], {}, session if name == "history.undo" else None)
            assert isinstance(batch.answers[0], Receipt), batch.answers
            ledger.advance(batch.steps[0])
            unwritten.append(batch.steps[0].entry)
            if ledger.state.seq % snapshots.INTERVAL_ENTRIES == 0:
                snapshots.save(session, world, 0, ledger.state.seq, snapshots.pack(ledger.state))
    raise AssertionError


def _spot(rng: random.Random, suffix: str = "") -> Plain:
    return {axis + suffix: rng.randrange(50) + 0.5 for axis in "xy"}


def _commands(rng: random.Random, tokens: list[str]) -> Iterator[tuple[str, Plain]]:
    """Of each hundred: 84 moves, 5 wounds, 5 rolls, 5 lines of talk and an undo."""
    while True:
        for _ in range(5):
            bar = {"label": "Life", "value": rng.randrange(20), "max": 20}
            yield "token.update", {"id": rng.choice(tokens), "bars": [bar]}
            yield "chat.send", {"text": "/r 1d20+5 # Attack"}
            yield "chat.send", {"text": "I run behind the pillar and ready my bow."}
        for _ in range(84):
            yield "token.move", {"id": rng.choice(tokens), **_spot(rng)}
        yield "history.undo", {}
