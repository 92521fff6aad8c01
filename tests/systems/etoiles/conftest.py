"""A new game or mass battle of Étoiles Lointaines for each test."""

import pytest

from tabard.testing import GM
from tests.support.systems.etoiles import EtoilesGame, MassBattleGame


@pytest.fixture
def table():
    """A game whose every phrase, once the test is over, must have its words in both languages."""
    yield from _worded(EtoilesGame())


@pytest.fixture
def war():
    yield from _worded(MassBattleGame())


def _worded(game):
    yield game
    game.format_all_phrases(game.view(GM))
