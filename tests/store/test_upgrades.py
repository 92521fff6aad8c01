"""Tests opening data written by earlier versions.

The dumps beside this file are never edited.
"""

import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from sqlmodel import select

from tabard.store import host_links, worlds
from tabard.store.seats import hash_token
from tabard.store.sql.tables import UNKNOWN_MAKER, LinkRow
from tabard.store.storage import SQLITE_FILE, Storage
from tabard.store.world_replica import WorldReplica
from tabard_protocol import Refusal
from tests.support.release_fixtures import kept_worlds


def test_a_world_from_before_undo_opens_whole_and_can_be_replayed_and_undone(tmp_path):
    with closing(sqlite3.connect(tmp_path / SQLITE_FILE)) as old:
        old.executescript(Path(__file__).with_name("tables-0001.sql").read_text(encoding="utf-8"))
    with Storage(tmp_path) as storage, storage.database.writing() as session:
        replica = WorldReplica(session, worlds.find(session, "Le Gué"), storage.environment)
        _, anne, crowd = replica.roster.seats.values()
        replica.execute(session, "history.undo", {"seq": 5})
        reader = replica.history_reader(session, crowd)
        views = [reader.view(reader.state_at(seq)) for seq in (4, 5, 6)]
    tokens = [(token["x"], token["owner"]) for view in views for token in view["tokens"].values()]
    assert tokens == [(1, anne.id), (4, anne.id), (1, anne.id)]
    assert [message["roll"]["comment"] for message in views[-1]["messages"].values()] == ["Chance"]


def test_old_host_links_work_until_revoked_and_only_the_hosts_links_have_a_known_maker(tmp_path):
    """A start's link cannot be told from one that `tabard host-link` gave to a program."""
    tokens = ["a program's", "a start's", "the last start's"]
    shutil.unpack_archive(
        kept_worlds.KEPT_WORLDS_FOLDER / "0.1.0" / "chapel" / kept_worlds.DATA, tmp_path
    )
    with closing(sqlite3.connect(tmp_path / SQLITE_FILE)) as old, old:
        old.executemany(
            "INSERT INTO host_links VALUES (?, ?)", zip(map(hash_token, tokens), count())
        )
        old.execute("UPDATE links SET host_link = NULL")
        first, *others = [id for (id,) in old.execute("SELECT id FROM links")]
        old.execute("UPDATE links SET host_link = ? WHERE id = ?", (hash_token(tokens[1]), first))

    def admitted():
        found = []
        for token in tokens:
            with suppress(Refusal):
                host_links.admit(session, token)
                found.append(token)
        return found

    with Storage(tmp_path) as storage, storage.database.writing() as session:
        assert admitted() == tokens
        unknown = select(LinkRow.id).where(LinkRow.made_by == UNKNOWN_MAKER)
        assert set(session.exec(unknown)) == set(others) != set()
        host_links.revoke_other_links(session, tokens[2])
        assert admitted() == tokens[2:]
