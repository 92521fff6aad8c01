"""A new game of Polaris for each test."""

import pytest

from tests.support.systems.polaris import PolarisGame


@pytest.fixture
def game():
    return PolarisGame()
