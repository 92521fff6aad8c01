"""A world in memory with the generic rules and no scene, and a check for refusals."""

from contextlib import contextmanager

import pytest

from tabard.dice import ScriptedDice
from tabard.systems.registry import find, rulebook
from tabard.testing.harness import WorldHarness, seeded_environment
from tabard_protocol import Refusal
from tests.support.samples.sounds import CHIME


@contextmanager
def raises_refusal(code, **values):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code
    assert values.items() <= caught.value.values.items()


class InMemoryWorld(WorldHarness):
    """An empty world of the generic system, in which the sample chime counts as uploaded."""

    def __init__(self, *, faces=None, seed=0, dice=None):
        dice = dice or (faces and ScriptedDice(faces))
        environment = seeded_environment(seed, dice, [CHIME.name])
        super().__init__(find("generic"), rulebook("generic"), environment)
