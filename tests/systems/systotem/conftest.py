import pytest

from tests.support.systotem import Road


@pytest.fixture
def game():
    return Road()
