import os
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from tabard.store.storage import Storage
from tests.support.running import running


@pytest.fixture
def storage(tmp_path):
    with Storage(tmp_path / "data") as storage:
        yield storage


@pytest.fixture
async def serve(storage):
    """Starts a server in this process, with a world; keyword arguments tune it."""
    async with AsyncExitStack() as stack:
        yield lambda **options: stack.enter_async_context(running(storage, **options))


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
def samples():
    """Other people's real maps, which are not part of the project."""
    if "TABARD_SAMPLES" not in os.environ:
        pytest.skip("TABARD_SAMPLES does not name a folder of real map files")
    return Path(os.environ["TABARD_SAMPLES"])
