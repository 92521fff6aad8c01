"""Tests which address the command line puts in links when several servers have used one folder."""

import signal
import subprocess
import sys

import pytest

from tabard.store import running_servers
from tabard.store.storage import Storage
from tests.support.servers.processes import ServerProcess

HOLD = """
import sys
from pathlib import Path
from tabard.store.running_servers import register
from tabard.store.storage import Storage
folder = Path(sys.argv[1])
with Storage(folder) as storage, register(storage.database, folder, "https://b.example"):
    print(flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def addresses(ask):
    """The addresses in the links of each command that prints one."""
    world = ask("new", "W")["world"]

    def addresses():
        links = ask("invite", world, "--role", "player"), ask("host-link")
        return {link["url"].partition("/#")[0] for link in links}

    return addresses


def test_links_name_the_server_that_is_still_running(addresses, tmp_path):
    with ServerProcess(tmp_path / "data") as first:
        with ServerProcess(tmp_path / "data") as second:
            assert second.url != first.url
            assert addresses() == {first.url}
        assert addresses() == {first.url}
        first.process.send_signal(signal.SIGTERM)
        assert first.process.wait(60) == 0
    assert addresses() == {first.url}


def test_a_public_address_is_preferred_until_its_server_is_killed(addresses, tmp_path):
    folder, local = tmp_path / "data", "http://127.0.0.1:1"
    command, pipe = [sys.executable, "-c", HOLD, folder], subprocess.PIPE
    with Storage(folder) as storage:
        with running_servers.register(storage.database, folder, local):
            with subprocess.Popen(command, stdin=pipe, stdout=pipe) as other:
                other.stdout.readline()
                assert addresses() == {"https://b.example"}
                other.kill()
            assert addresses() == {local}
        with running_servers.register(storage.database, folder, local):
            assert len(list(folder.glob("*.lock"))) == 1
    assert list(folder.glob("*.lock")) == []


@pytest.mark.both_stores
def test_a_server_is_listed_for_as_long_as_it_runs(storage, tmp_path):
    def running():
        with storage.database.reading() as session:
            return set(running_servers.running_addresses(session, tmp_path))

    with running_servers.register(storage.database, tmp_path, "a"):
        with running_servers.register(storage.database, tmp_path, "b"):
            assert running() == {"a", "b"}
        assert running() == {"a"}
    assert running() == set()
