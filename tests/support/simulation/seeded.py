"""Dice, ids and time that depend on the seed alone, however often a command is decided."""

import random
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

from tabard.engine import batches
from tabard.store import seats
from tabard.store.storage import Storage
from tabard.testing.harness import seeded_environment
from tests.support.samples.sounds import CHIME


class SeededRandomness:
    """The simulation's clock, and the patches that seed a server's dice and ids."""

    def __init__(self, seed):
        self._seed = seed
        self.now = 1_800_000_000_000
        self._environment = seeded_environment(f"{seed} demo", sounds=[CHIME.name])

    def storage(self, folder, database):
        storage = Storage(folder, database)
        storage.environment = _with_seeded_dice_and_ids(
            storage.environment, self._environment, now=lambda: self.now
        )
        return storage

    @contextmanager
    def patch_server(self):
        decide, ids = batches.decide, defaultdict(lambda: random.Random(f"{self._seed} seats"))

        def seeded(rules, state, roster, request, environment):
            # A demo's recording brings its own dice.
            if environment.dice is self._environment.dice:
                environment = _with_seeded_dice_and_ids(
                    environment,
                    seeded_environment(f"{self._seed} {state.seq}", sounds=[CHIME.name]),
                )
            return decide(rules, state, roster, request, environment)

        # Links are unique in a whole database, which may have seen this seed before.
        create = seats.create

        def seated(session, world, *args, **options):
            with patch.object(seats, "new_id", lambda: f"{ids[world].getrandbits(64):016x}"):
                return create(session, world, *args, **options)

        with patch.object(batches, "decide", seeded), patch.object(seats, "create", seated):
            yield


def _with_seeded_dice_and_ids(environment, seeded, **more):
    return replace(environment, dice=seeded.dice, new_id=seeded.new_id, **more)
