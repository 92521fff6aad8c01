import pytest

from tests.support.empire import Empire


@pytest.fixture
def game():
    return Empire()
