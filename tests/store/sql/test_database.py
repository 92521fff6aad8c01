"""Tests the database's migrations, durability and group commit."""

import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import event, text
from sqlmodel import Session, SQLModel

from tabard.store import worlds
from tabard.store.sql.async_database import AsyncDatabase
from tabard.store.storage import Storage
from tests.support.servers.processes import tabard
from tests.support.worlds.in_memory import raises_refusal


@pytest.fixture
async def db(storage):
    db = AsyncDatabase(storage.database)
    yield db
    await db.close()


def test_the_migrations_build_exactly_the_declared_tables(storage):
    with storage.database.reading() as session:
        context = MigrationContext.configure(session.connection())
        assert compare_metadata(context, SQLModel.metadata) == []


@pytest.mark.sqlite_only
def test_a_commit_waits_for_the_disk(storage):
    with storage.database.writing() as session:
        found = [session.scalar(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous")]
    assert found == ["wal", 2]


def test_a_database_from_a_newer_version_is_refused(storage, tmp_path, database_url):
    with storage.database.writing() as session:
        session.exec(text("UPDATE alembic_version SET version_num = '9999'"))
    with raises_refusal("data_too_new"):
        Storage(tmp_path / "data", database_url)


async def test_several_processes_can_make_the_first_start_together(tmp_path):
    runs = [asyncio.to_thread(tabard, "new", name, "--data", tmp_path) for name in "abcd"]
    assert [done.stderr for done in await asyncio.gather(*runs)] == [""] * 4
    with Storage(tmp_path) as storage, storage.database.reading() as session:
        assert sorted(world.name for world in worlds.list_all(session)) == list("abcd")


@pytest.mark.sqlite_only
async def test_writes_that_arrive_together_share_one_commit(db):
    commits = []
    event.listen(Session, "after_commit", count := commits.append)
    try:
        await asyncio.gather(*(db.write(worlds.create, f"{n}", "generic") for n in range(30)))
    finally:
        event.remove(Session, "after_commit", count)
    assert (len(commits), len(await db.read(worlds.list_all))) == (1, 30)


async def test_a_write_that_fails_takes_none_of_its_group_with_it(db):
    def half_done(session):
        worlds.create(session, "half", "generic")
        raise OSError

    def create(name):
        return db.write(worlds.create, name, "generic")

    results = await asyncio.gather(
        create("before"), db.write(half_done), create("after"), return_exceptions=True
    )
    assert isinstance(results[1], OSError)
    assert {world.name for world in await db.read(worlds.list_all)} == {"before", "after"}
