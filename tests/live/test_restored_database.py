"""Tests a running server whose database is put back to an earlier time through SQL."""

import pytest
from sqlmodel import SQLModel

from tabard.store.log_verification import verify


def dump(storage):
    with storage.database.reading() as session:
        tables = SQLModel.metadata.sorted_tables
        return {table: session.exec(table.select()).mappings().all() for table in tables}


def restore(storage, rows):
    with storage.database.writing() as session:
        for table in reversed(rows):
            session.exec(table.delete())
        for table in filter(rows.get, rows):
            session.connection().execute(table.insert(), [*map(dict, rows[table])])


@pytest.mark.parametrize("poll", [0.02, 3600], ids=["found by a poll", "found by a command"])
async def test_play_goes_on_from_what_was_restored(serve, storage, poll):
    server = await serve(min_poll_interval=poll)
    gm = await server.wire(server.gm)

    async def create(name):
        return await gm.command("scene.create", {"name": name, "width": 5, "height": 5})

    await create("Saved")
    saved = dump(storage)
    await create("Given up")
    run = gm.received("presence")[-1]["run"]
    restore(storage, saved)
    if poll < 1:
        assert (await gm.next("snapshot"))["seq"] == 1

    assert (await create("New"))["seq"] == 2
    # A page that was away holds another entry 2.
    away = await server.open_socket()
    await away.send(t="hello", protocol=1, token=server.gm, since=2, run=run)
    await away.next("snapshot", "delta")
    for wire in (gm, away):
        assert {scene["name"] for scene in wire.view["scenes"].values()} == {"Saved", "New"}
    assert not verify(storage, server.world).faults
