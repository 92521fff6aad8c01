"""Data written by earlier versions. The dumps beside this file are never edited."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tabard.store import worlds
from tabard.store.ledger import Ledger
from tabard.store.storage import SQLITE_FILE, Storage


def test_a_world_from_before_undo_opens_whole_and_can_be_replayed_and_undone(tmp_path):
    with closing(sqlite3.connect(tmp_path / SQLITE_FILE)) as old:
        old.executescript(Path(__file__).with_name("tables-0001.sql").read_text(encoding="utf-8"))
    with Storage(tmp_path) as storage, storage.database.writing() as session:
        ledger = Ledger(session, worlds.find(session, "Le Gué"), storage.sources)
        _, anne, crowd = ledger.roster.seats.values()
        ledger.write(session, "history.undo", {"seq": 5})
        chronicle = ledger.chronicle(session, crowd)
        views = [chronicle.view(chronicle.shown(seq)) for seq in (4, 5, 6)]
    tokens = [(one["x"], one["owner"]) for view in views for one in view["tokens"].values()]
    assert tokens == [(1, anne.id), (4, anne.id), (1, anne.id)]
    assert [one["roll"]["comment"] for one in views[-1]["messages"].values()] == ["Chance"]
