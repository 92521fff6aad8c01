"""An empty stored world, for the tests of the store."""

import pytest

from tabard.store import worlds


@pytest.fixture
def world(storage):
    with storage.database.writing() as session:
        return worlds.create(session, "Test", "generic")
