"""Tests the commands that export, restore, fork and verify a world."""

import json
import re

import pytest
from sqlmodel import delete

from tabard.store import snapshots
from tabard.store.sql.tables import EntryRow


def test_a_restore_prints_commands_that_give_each_seat_a_new_link(stored_world, run, ask):
    assert ask("export", "été", "a.tabard")["entries"] == 6
    status, out, err = run("restore", "a.tabard", "--name", "Hiver", "--data", "other")
    assert (status, err) == (0, "")
    commands = re.findall(r"tabard (invite .*?)  #", out)
    linked = [ask(*command.split(), "--data", "other")["seat"] for command in commands]
    assert linked == [seat.id for seat in stored_world.seats]
    assert ask("verify", "hiver", "--data", "other")["ok"]
    assert list(ask("restore", "a.tabard")) == ["world"]


def test_a_fork_is_named_after_its_source_and_its_entry(stored_world, ask):
    world = ask("fork", "Été", "4")["world"]
    assert ask("verify", "Été (4)")["entries"] == ask("verify", world)["entries"] == 4


def test_progress_goes_to_a_terminals_standard_error_alone(stored_world, run, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    _, out, err = run("export", "Été", "a.tabard", "--json")
    assert json.loads(out)["world"] == stored_world.world
    assert "Exporting" in err


def test_a_failed_export_leaves_the_earlier_file_and_no_other(storage, stored_world, run, tmp_path):
    (tmp_path / "a.tabard").write_bytes(b"yesterday's")
    with storage.database.writing() as session:
        session.exec(delete(EntryRow).where(EntryRow.seq == 5))
    for name in ("a.tabard", "b.tabard"):
        assert "damaged at entry 5" in run("export", "Été", name)[2]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.tabard", "data"]
    assert (tmp_path / "a.tabard").read_bytes() == b"yesterday's"


def test_verify_fails_with_a_report_until_the_snapshot_is_repaired(storage, stored_world, run):
    with storage.database.writing() as session:
        snapshots.save(
            session, stored_world.world, 0, 2, snapshots.pack(stored_world.replica.state)
        )
    status, out, err = run("verify", "Été", "--json")
    assert (bool(status), json.loads(out)["ok"]) == (True, False)
    assert "snapshot at entry 2 differs" in err
    assert "--repair" in err
    assert run("verify", "Été", "--repair")[0] == run("verify", "Été")[0] == 0


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("export Automne b.tabard", "Automne"),
        ("export Été nowhere/b.tabard", "nowhere/b.tabard: No such file"),
        ("export Été data", "is a folder"),
        ("export Été data/tabard.sqlite", "own database"),
        ("recap Été -o data/tabard.sqlite", "own database"),
        ("restore b.tabard", "b.tabard: No such file"),
        ("restore data/tabard.sqlite", "not a Tabard archive"),
        ("restore cut.tabard", "cut short"),
        ("restore cut.tabard --name=", "name"),
        ("fork Été 7", "no entry 7"),
        ("verify Automne", "Automne"),
    ],
)
def test_a_failure_names_its_cause_and_makes_no_world(
    stored_world, run, ask, tmp_path, command, cause
):
    (tmp_path / "cut.tabard").write_bytes(stored_world.exported()[:-1])
    status, out, err = run(*command.split(), "--json")
    assert (bool(status), out) == (True, "")
    assert cause in err
    assert len(ask("worlds")["worlds"]) == 1
