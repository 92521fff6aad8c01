import pytest

from tests.support.polaris import Deep


@pytest.fixture
def game():
    return Deep()
