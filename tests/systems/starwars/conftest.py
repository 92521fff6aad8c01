"""A new game of Star Wars for each test."""

import pytest

from tests.support.systems.starwars import StarWarsGame


@pytest.fixture
def game():
    return StarWarsGame()
