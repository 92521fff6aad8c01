"""The fixtures that all tests share, and the rule that runs some of them on both stores."""

import os
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from tabard.cli.process_settings import tune_garbage_collector
from tabard.store.storage import Storage
from tests.support.servers.in_process import run_server
from tests.support.servers.postgres import PostgresServer
from tests.support.verification.logged_errors import take_rule_errors  # noqa: F401
from tests.support.worlds.stored import StoredWorld


def pytest_configure(config):
    config.addinivalue_line("markers", "both_stores: run on SQLite, then on PostgreSQL")
    config.addinivalue_line("markers", "sqlite_only: in tests/store or tests/live, not on both")
    config.addinivalue_line("markers", "pixels: in tests/browser, draw the map at full resolution")


def pytest_collection_finish():
    """Keep the garbage collector off all that is imported, as the server does."""
    tune_garbage_collector()


def pytest_generate_tests(metafunc):
    test = metafunc.definition
    marks = {mark.name for mark in test.iter_markers()}
    chosen = any("store" in mark.args[0] for mark in test.iter_markers("parametrize"))
    folder = test.path.relative_to(Path(__file__).parent).parts[0]
    usual = folder in ("store", "live") and not chosen and "sqlite_only" not in marks
    if "store" in metafunc.fixturenames and (usual or "both_stores" in marks):
        metafunc.parametrize("store", ["sqlite", "postgres"])


@pytest.fixture(scope="session")
def postgres():
    """The PostgreSQL server of the whole run. A test that stops it starts it again."""
    with PostgresServer() as postgres:
        yield postgres


@pytest.fixture
def postgres_url(postgres):
    with postgres.database() as url:
        yield url


@pytest.fixture
def store():
    return os.environ.get("TABARD_TEST_STORE", "sqlite")


@pytest.fixture
def database_url(store, request):
    """The URL of a new PostgreSQL database, or None for SQLite, which lives in the data folder."""
    return request.getfixturevalue("postgres_url") if store == "postgres" else None


@pytest.fixture
def storage(tmp_path, database_url):
    with Storage(tmp_path / "data", database_url) as storage:
        yield storage


@pytest.fixture
def stored_world(storage):
    """A stored world of six entries, of which entry 5 is a whisper and entry 6 a move."""
    return StoredWorld(storage).furnish()


@pytest.fixture
async def serve(storage):
    """A function that starts a server in this process, with a world. Its keywords tune it."""
    async with AsyncExitStack() as stack:
        yield lambda **options: stack.enter_async_context(run_server(storage, **options))


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
def samples():
    """Other people's real maps, which are not part of the project."""
    if "TABARD_SAMPLES" not in os.environ:
        pytest.skip("TABARD_SAMPLES does not name a folder of real map files")
    return Path(os.environ["TABARD_SAMPLES"])
