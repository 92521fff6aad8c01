"""A real PostgreSQL of the tests' own, in a temporary folder and on loopback."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

_TIMEOUT_SECONDS = 60
_SETTINGS = {
    "listen_addresses": "127.0.0.1",
    "unix_socket_directories": "",
    "shared_buffers": "32MB",
    # What is written still outlives the server's death, and no test cuts the machine's power.
    "fsync": "off",
}


def _find_bin_folder():
    debian = sorted(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3])
    )
    if found := debian[-1] if debian else shutil.which("initdb"):
        return Path(found).resolve().parent
    if os.environ.get("CI"):
        pytest.fail("PostgreSQL is not installed, and CI must not skip its tests")
    pytest.skip("PostgreSQL is not installed (apt-get install postgresql)")


class PostgresServer:
    """A PostgreSQL process, which is started on entry and deleted on exit."""

    def __init__(self, **settings):
        self._settings = _SETTINGS | settings

    @property
    def pid(self):
        return self._process.pid

    def __enter__(self):
        self._programs = _find_bin_folder()
        self._names = (f"test_{n}" for n in itertools.count())
        # Not under pytest's own folder, which no other user may enter.
        self._folder = Path(tempfile.mkdtemp(prefix="tabard-postgres-"))
        self._options = {"cwd": self._folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self._folder, "nobody")
            self._options |= {"user": "nobody", "extra_groups": []}
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        # A host's database sorts text as a dictionary does, and not byte by byte as SQLite.
        sorting = ["--locale=C", "--locale-provider=icu", "--icu-locale=en-US", "--encoding=UTF8"]
        command = [self._programs / "initdb", "-D", "data", "-U", "tabard", "-A", "trust", "-N"]
        try:
            subprocess.run([*command, *sorting], check=True, capture_output=True, **self._options)
            self.start()
        except BaseException:
            shutil.rmtree(self._folder)
            raise
        return self

    def __exit__(self, *_):
        self.stop(crash=True)
        shutil.rmtree(self._folder)

    def start(self):
        settings = [f"--{name}={value}" for name, value in self._settings.items()]
        command = [self._programs / "postgres", "-D", "data", "-p", str(self.port), *settings]
        with (self._folder / "log").open("a") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._options)
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                self.ask("SELECT 1")
                return
            except psycopg.OperationalError:
                time.sleep(0.02)
        self.stop(crash=True)
        raise RuntimeError(self.log())

    def stop(self, *, crash=False):
        """Stop the server. With `crash`, it writes nothing more, and must recover at its start."""
        self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
        self._process.wait(_TIMEOUT_SECONDS)

    def log(self):
        return (self._folder / "log").read_text()

    def url(self, database="postgres"):
        return f"postgresql://tabard@127.0.0.1:{self.port}/{database}"

    def ask(self, statement, *values):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else None

    def waiting(self):
        """Return how many statements are waiting for a lock."""
        return len(self.ask("SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"))

    @contextmanager
    def database(self):
        """Create an empty database, yield its URL, and drop it afterwards."""
        name = next(self._names)
        self.ask(f"CREATE DATABASE {name}")
        try:
            yield self.url(name)
        finally:
            self.ask(f"DROP DATABASE {name} WITH (FORCE)")
