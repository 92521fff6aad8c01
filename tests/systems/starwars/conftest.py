import pytest

from tests.support.starwars import Galaxy


@pytest.fixture
def game():
    return Galaxy()
