"""Tests what Tabard asks of a PostgreSQL server: an encoding, and a number of connections."""

import re
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psycopg
import pytest
from sqlalchemy.exc import TimeoutError as PoolTimeout

from tabard.store import worlds
from tabard.store.storage import SQLITE_FILE, Storage
from tabard.store.world_replica import WorldReplica
from tests.support.servers.processes import tabard

NAME = "Łódź, l’été 🐉"
PAGE = (Path(__file__).parents[3] / "docs/hosting.md").read_text(encoding="utf-8")


@contextmanager
def encoded(postgres, encoding):
    options = f"ENCODING '{encoding}' LOCALE 'C' LOCALE_PROVIDER libc TEMPLATE template0"
    postgres.ask(f"CREATE DATABASE encoded {options}")
    try:
        yield postgres.url("encoded")
    finally:
        postgres.ask("DROP DATABASE encoded WITH (FORCE)")


@pytest.mark.parametrize(("encoding", "client"), [("SQL_ASCII", ""), ("UTF8", "LATIN1")])
def test_any_text_is_kept_and_backed_up(postgres, tmp_path, monkeypatch, encoding, client):
    if client:
        monkeypatch.setenv("PGCLIENTENCODING", client)
    with encoded(postgres, encoding) as url, Storage(tmp_path / "data", url) as storage:
        with storage.database.writing() as session:
            world = worlds.create(session, NAME, "generic")
            scene = {"name": NAME, "width": 5, "height": 5}
            WorldReplica(session, world, storage.environment).execute(
                session, "scene.create", scene
            )
        with storage.database.reading() as session:
            assert worlds.find(session, NAME.upper()) == world
        storage.backups.make(storage.database.url, "manual").rename(tmp_path / SQLITE_FILE)
    with Storage(tmp_path) as backup, backup.database.reading() as session:
        assert [world.name for world in worlds.list_all(session)] == [NAME]
        assert WorldReplica(session, world, backup.environment).state.seq == 1


def test_an_encoding_that_lacks_letters_is_refused_by_name(postgres, tmp_path):
    with encoded(postgres, "LATIN1") as url:
        done = tabard("new", "W", "--data", tmp_path, "--database", url)
        with psycopg.connect(url) as connection:
            tables = connection.execute("SELECT FROM pg_tables WHERE schemaname = 'public'")
            assert tables.fetchall() == []
    assert done.returncode == 1
    assert done.stderr.startswith("tabard: The database's encoding is LATIN1,")


def test_a_node_at_its_busiest_takes_as_many_connections_as_the_manual_says(
    postgres, postgres_url, tmp_path, monkeypatch
):
    counts = []

    def count():
        ours = "SELECT count(*) FROM pg_stat_activity WHERE datname = %s AND application_name = %s"
        counts.append(postgres.ask(ours, database.url.database, "tabard")[0][0])

    with Storage(tmp_path, postgres_url) as storage, ExitStack() as stack:
        database = storage.database
        with database.writing() as session:
            worlds.create(session, "W", "generic")
        stack.enter_context(closing(database.detached_connection()))  # The listener's.
        monkeypatch.setattr(database._engine.pool, "_timeout", 0)
        with pytest.raises(PoolTimeout):  # noqa: PT012
            for _ in range(100):
                stack.enter_context(database.reading()).connection()
        storage.backups.make(database.url, "daily", count)
    assert [str(max(counts))] == re.findall(r"Allow (\d+) connections for each node", PAGE)
