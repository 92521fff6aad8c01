"""A new game of Empire Galactique for each test."""

import pytest

from tests.support.systems.empire import EmpireGame


@pytest.fixture
def game():
    return EmpireGame()
