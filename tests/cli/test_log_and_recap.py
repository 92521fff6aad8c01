"""Tests the commands that print a world's log and write its recap."""

import asyncio
import json
import re
import subprocess

import pytest
from typer.testing import CliRunner

from tabard.cli import build_app
from tabard.store import snapshots
from tests.support.servers.in_process import create_scene_with_token
from tests.support.servers.processes import ENVIRONMENT, TABARD_EXECUTABLE


@pytest.fixture
async def run(server, tmp_path, monkeypatch):
    """Runs a command on a world of seven entries, beside its server."""
    monkeypatch.setattr(snapshots, "INTERVAL_ENTRIES", 2)
    gm, anne = await server.client(server.gm), await server.client(server.seat("player", "Anne"))
    await create_scene_with_token(gm, hidden=True)
    await gm.command("chat.send", {"text": "/gmr 2d6 # Trap"})
    await anne.command("chat.send", {"text": "Hi\n     9  forged\x1b[2J\x9b"})
    await anne.command("history.undo")
    await anne.command("chat.send", {"text": "/w gm psst"})

    def run(command, *args):
        return CliRunner().invoke(
            build_app(), [command, "Test", "--data", str(tmp_path / "data"), *args]
        )

    return run


def undated(output):
    return [" ".join(re.sub(r"\S+ \d\d:\d\d:\d\d", "", row).split()) for row in output.splitlines()]


def test_the_log_gives_each_entry_one_line_that_cannot_drive_a_terminal(run):
    assert undated(run("log", "--language", "en", "--from", "5").stdout) == [
        "5 Anne [Undone] Message · Hi ↵ 9 forged\ufffd[2J\ufffd",
        "6 Anne Undo",
        "7 Anne [Whispered to the GM] Message · psst",
    ]
    assert undated(run("log", "--language", "fr", "--from", "2", "--to", "3").stdout) == [
        "2 GM Scène montrée : Hall",
        "3 GM Placement : Orc",
    ]


def test_the_hosts_json_holds_whole_entries(run, server):
    lines = [json.loads(row) for row in run("log", "--jsonl").stdout.splitlines()]
    assert json.loads(run("log", "--json").stdout) == lines
    assert [(line["seq"], line["undone"]) for line in lines] == [(n, n == 5) for n in range(1, 8)]
    assert lines[2]["events"][0]["changes"][0]["after"]["name"] == "Orc"
    assert sum(lines[3]["faces"]) == lines[3]["messages"][0]["body"]["roll"]["total"]
    assert json.loads(run("log", "--json", "--from", "99").stdout) == []


@pytest.mark.parametrize("form", [[], ["--jsonl"], ["--json"]])
def test_a_seats_log_holds_only_what_it_saw(run, form):
    def seen(*seat):
        return set(re.findall("Hall|Orc|Trap|psst", run("log", *form, *seat).stdout))

    assert seen() == {"Hall", "Orc", "Trap", "psst"}
    assert seen("--as", "anne") == {"Hall", "psst"}
    assert seen("--as", "everyone") == {"Hall"}


def test_a_recap_is_for_everyone_unless_a_seat_is_named(run, tmp_path):
    assert "psst" not in run("recap").stdout
    assert "psst" in json.loads(run("recap", "--as", "Anne", "--json").stdout)["text"]
    run("recap", "--format", "html", "--language", "fr", "-o", str(tmp_path / "r.html"))
    assert "Ce que tout le monde a vu" in (tmp_path / "r.html").read_text()
    unknown = run("recap", "--as", "Zed")
    assert (unknown.exit_code, "No seat is called “Zed”" in unknown.output) == (2, True)


@pytest.mark.parametrize("command", [["recap"], ["log"], ["log", "--jsonl"]])
async def test_the_host_reads_of_a_player_only_what_a_gm_could(run, server, command):
    gm, bob = await server.client(server.gm), await server.client(server.seat("player", "Bob"))
    await gm.command("chat.send", {"text": "/w Bob omen"})
    for text in ("/w Anne plot", "/sr 1d20 # plot", "/gmr 1d20 # stealth"):
        await bob.command("chat.send", {"text": text})
    await bob.command("bookmark.create", {"name": "plot"})
    told = run(*command, "--as", "Bob").stdout
    assert set(re.findall("omen|plot|stealth", told)) == {"omen", "stealth"}


async def test_the_log_ends_quietly_when_its_reader_has_gone(run, tmp_path):
    command = [TABARD_EXECUTABLE, "log", "Test", "--data", str(tmp_path / "data")]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}

    def read_nothing():
        with subprocess.Popen(command, env=ENVIRONMENT, **pipes) as process:
            process.stdout.close()
            return process.stderr.read(), process.wait()

    assert await asyncio.to_thread(read_nothing) == (b"", 0)
