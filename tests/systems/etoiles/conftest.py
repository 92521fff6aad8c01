import pytest

from tests.support.etoiles import Table, War
from tests.support.play import GM


@pytest.fixture
def table():
    """Whatever a test has left on it must have its words, in both languages."""
    yield from _worded(Table())


@pytest.fixture
def war():
    yield from _worded(War())


def _worded(game):
    yield game
    game.word_all(game.view(GM))
