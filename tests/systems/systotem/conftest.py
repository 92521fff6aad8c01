"""A new game of SYSTOTEM for each test."""

import pytest

from tests.support.systems.systotem import SystotemGame


@pytest.fixture
def game():
    return SystotemGame()
