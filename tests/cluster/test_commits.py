"""Tests commits on PostgreSQL: what they hold, and what happens when their result is lost."""

import asyncio
import threading

import pytest
from sqlalchemy import event, text
from sqlalchemy.exc import OperationalError

from tabard.store import host_links, log, seats, worlds
from tabard.store.sql.async_database import CommitInDoubt
from tests.support.servers.in_process import eventually

HELLO = {"text": "/r 1d1000"}


def cut_off(session):
    session.exec(text("SELECT pg_terminate_backend(pg_backend_pid())"))


@pytest.mark.rule(5, 7)
@pytest.mark.parametrize("committed", [False, True])
async def test_a_commit_whose_answer_is_lost_is_done_once(server, monkeypatch, committed):
    gm, append = await server.wire(server.gm), log.append

    def broken(session, *args):
        monkeypatch.setattr(log, "append", append)
        if committed:
            append(session, *args)
        cut_off(session)

    monkeypatch.setattr(log, "append", broken)
    answer = await gm.command("chat.send", HELLO)
    assert (answer["t"], answer["seq"], len(server.log())) == ("ack", 1, 1)
    assert gm.view == await server.fresh_view(server.gm)


@pytest.mark.rule(6, 7)
async def test_a_commit_that_stays_in_doubt_is_not_called_a_failure(serve, monkeypatch):
    server = await serve(commit_doubt_timeout=0)
    gm, append = await server.wire(server.gm), log.append

    def down(*_):
        raise OperationalError("", None, OSError("connection refused"))

    def broken(session, *args):
        monkeypatch.setattr(log, "append", down)
        append(session, *args)
        cut_off(session)

    monkeypatch.setattr(log, "append", broken)
    assert (await gm.command("chat.send", HELLO, id="a"))["code"] == "storage_unsure"
    assert (await gm.command("chat.send", HELLO, id="b"))["code"] == "storage_failed"
    monkeypatch.setattr(log, "append", append)
    assert (await gm.command("chat.send", HELLO, id="a"))["seq"] == len(server.log()) == 1


async def test_play_holds_no_lock_between_any_two_statements(serve, postgres):
    server = await serve(snapshot_every=1)
    gm, writes, locks = await server.wire(server.gm), [], []

    def look(connection, cursor, statement, *_):
        if "INSERT" in statement:
            writes.append(statement)
            locks.extend(postgres.ask("SELECT 1 FROM pg_stat_activity WHERE pid = %s AND"
                " xact_start IS NOT NULL", cursor.connection.info.backend_pid))  # fmt: skip

    event.listen(server.storage.database._engine, "after_cursor_execute", look)
    for name, args in (("chat.send", HELLO), ("history.rewind", {"seq": 0})):
        assert (await gm.command(name, args))["t"] == "ack"
        await server.context.worlds.loaded[server.world].drain()
    assert (len(writes), locks) == (4, [])


async def test_a_node_frozen_in_a_change_of_seats_loses_its_lock(pair, monkeypatch):
    east, west = await pair()
    gm = await west.wire(west.gm)
    locked, thawed = threading.Event(), threading.Event()

    def freeze(session):
        seats.create(session, east.world, "player")
        locked.set()
        thawed.wait(60)

    monkeypatch.setattr("tabard.store.sql.postgres.MAX_IDLE_TRANSACTION_SECONDS", 1)
    frozen = asyncio.create_task(east.context.db.write(freeze))
    try:
        await eventually(locked.is_set)
        answer = await gm.command("chat.send", HELLO)
    finally:
        thawed.set()
    assert answer["seq"] == 1
    with pytest.raises(CommitInDoubt):
        await frozen


async def test_a_world_that_waits_for_a_lock_keeps_no_other_waiting(server, postgres):
    with server.storage.database.writing() as session:
        other = worlds.create(session, "Other", "generic")
    gm, stranger = await server.wire(server.gm), await server.wire(server.seat("gm", world=other))
    with server.storage.database.writing() as session:
        worlds.bump_roster_version(session, server.world)
        await gm.send(t="command", id="a", name="chat.send", args=HELLO)
        await eventually(postgres.waiting)
        assert (await stranger.command("chat.send", HELLO))["t"] == "ack"
    assert (await gm.next("ack"))["seq"] == 1


def test_a_commit_waits_for_the_disk_whatever_the_databases_default(storage, postgres):
    postgres.ask(f"ALTER DATABASE {storage.database.url.database} SET synchronous_commit = off")
    storage.database.close()
    with storage.database.autocommit() as session:
        assert session.scalar(text("SHOW synchronous_commit")) == "on"


@pytest.mark.both_stores
async def test_one_alone_of_those_who_start_together_is_the_first(storage):
    def start():
        with storage.database.writing() as session:
            host_links.remember_address(session, "http://example.org")
            return host_links.claim_first_start(session)

    claims = await asyncio.gather(*(asyncio.to_thread(start) for _ in range(4)))
    assert sorted(claims) == [False, False, False, True]
