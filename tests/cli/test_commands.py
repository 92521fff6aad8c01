"""Tests the command line's invitations, imports, help, failures and first start."""

import json
import signal
import socket
import sys

import pytest

from tabard import cli
from tabard_protocol import Client
from tests.support.samples.pictures_and_maps import json_bytes, tower_uvtt
from tests.support.servers.processes import ENVIRONMENT, TABARD_EXECUTABLE, ServerProcess, tabard


def test_each_invitation_adds_a_seat_unless_it_names_one(ask):
    world = ask("new", "Été", "--system", "generic")["world"]
    first, second = (ask("invite", world, "--role", "gm") for _ in range(2))
    again = ask("invite", "été", "--seat", first["seat"], "--public-url", "https://a.example/jdr")
    assert first["seat"] == again["seat"] != second["seat"]
    assert again["url"] == f"https://a.example/jdr/#join={again['token']}"
    seats = ask("worlds")["worlds"][0]["seats"]
    assert [(seat["name"], len(seat["links"])) for seat in seats] == [("GM", 2), ("GM 2", 1)]


def test_the_demo_command_makes_both_battles_with_a_link_for_each_seat(ask, run):
    made = ask("demo", "--language", "fr")["worlds"]
    assert [world["demo"] for world in made] == ["battle", "dogfight"]
    for world in made:
        assert [seat["role"] for seat in world["seats"]] == ["gm", "player", "player"]
        assert world["seats"][0]["name"] == "MJ"
        assert all(seat["url"].endswith(seat["token"]) for seat in world["seats"])
    assert {world["system"] for world in ask("worlds")["worlds"]} == {"etoiles", "starwars"}
    status, _, err = run("demo", "siege")
    assert status
    assert "“siege”. There are: battle, chapel, dogfight, roadside, spaceport, station." in err


def test_an_import_prints_what_the_file_holds(ask, tmp_path):
    (tmp_path / "tower.uvtt").write_bytes(json_bytes(tower_uvtt()))
    report = ask("import", "tower.uvtt", "--world", ask("new", "W")["world"])
    assert (len(report.pop("scene")), len(report.pop("warnings"))) == (16, 2)
    counts = {
        "walls": 5,
        "object_walls": 2,
        "doors": 2,
        "secret_doors": 0,
        "lights": 1,
        "tokens": 0,
    }
    assert report == {"cells": [10, 10], **counts}


def test_a_roll_takes_its_faces_in_rolling_order(ask, run):
    assert ask("roll", "2d6+1d4*10", "--faces", "3,4,2")["total"] == 27
    assert ask("roll", "-2d4kh", "--faces", "1,2")["total"] == -2
    assert run("roll", "2d6kh", "+", "1", "--faces", "3,4")[1] == "2d6kh [(3) 4] + 1 = 5\n"


def test_a_name_is_printed_as_text(run):
    assert "[/bold] :smile:" in run("new", "[/bold] :smile:")[1]
    assert "[/bold] :smile:" in run("worlds")[1]


def test_another_database_can_be_named(ask, tmp_path):
    ask("new", "Elsewhere", "--database", f"sqlite:///{tmp_path}/other.db")
    assert ask("worlds")["worlds"] == []
    assert len(ask("worlds", "--database", f"sqlite:///{tmp_path}/other.db")["worlds"]) == 1


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["new", " "], "cannot be empty"),
        (["new", "W", "--system", "chess"], "“chess” is not installed"),
        (["new", "W", "--data", "broken"], "broken"),
        (["new", "W", "--database", "nonsense"], "database cannot be used"),
        (["new", "W", "--database", "sqlite:///broken"], "not a database"),
        (["invite", "nowhere", "--role", "gm"], "no world “nowhere”"),
        (["invite", "Twin", "--role", "gm"], "Several worlds"),
        (["invite", "W"], "--role"),
        (["invite", "W", "--role", "king"], "king"),
        (["invite", "W", "--seat", "nobody"], "no such seat"),
        (["invite", "W", "--role", "gm", "--public-url", "example.org"], "whole address"),
        (["import", "absent.uvtt", "--world", "W"], "absent.uvtt: No such file"),
        (["import", ".", "--world", "W"], "directory"),
        (["import", "broken", "--world", "W"], "invalid JSON at line 1"),
        (["--data", "d", "new", "W"], "after the command"),
        (["roll", "1d6", "--data", "d"], "no such option: --data"),
        (["roll", "1d0"], "no faces"),
        (["roll", "1d6", "--faces", "7"], "7 is not a face"),
        (["roll", "1d6", "--faces", "1,2"], "only 1"),
        (["roll", "1d6", "--faces", "one"], "whole numbers"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_a_failure_names_its_cause_and_prints_nothing_else(run, ask, tmp_path, args, cause):
    (tmp_path / "broken").write_text('{"resolution": ' + " " * 200)
    for name in ("W", "Twin", "Twin"):
        ask("new", name)
    status, out, err = run(*args, "--json")
    assert (status != 0, out) == (True, "")
    assert cause in err


@pytest.mark.parametrize("command", ["invite W --role gm", "import tower.uvtt --world W"])
def test_a_mistyped_data_folder_is_named_and_not_created(run, ask, tmp_path, command):
    (tmp_path / "tower.uvtt").write_bytes(json_bytes(tower_uvtt()))
    ask("new", "W")
    status, out, err = run(*command.split(), "--data", "dtaa")
    assert (status != 0, out) == (True, "")
    assert "no worlds in dtaa" in err
    assert not (tmp_path / "dtaa").exists()


def test_help_describes_every_command_and_option():
    for command in cli.typer.main.get_command(cli.build_app()).commands.values():
        assert command.help
        assert [option.name for option in command.params if not option.help] == []


def test_a_port_in_use_is_named_without_a_traceback(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = tabard("serve", "--port", taken.getsockname()[1], "--data", tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert "already in use" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="names the data folder the Linux way")
async def test_the_first_start_furnishes_a_demo_in_the_users_data_folder_once(tmp_path):
    environment = ENVIRONMENT | {"XDG_DATA_HOME": str(tmp_path), "LC_ALL": "fr_FR.UTF-8"}
    with ServerProcess(tmp_path / "tabard", command=[TABARD_EXECUTABLE], env=environment) as served:
        assert served.url == f"http://127.0.0.1:{served.port}"
        assert (tmp_path / "tabard/tabard.sqlite").is_file()
        (world,) = served.call(served.host_token, "GET", "worlds")["worlds"]
        assert world["name"] == "La chapelle de Valombre"
        assert served.link.endswith(f"&open={world['id']}")
        link = served.call(served.host_token, "POST", f"worlds/{world['id']}/open")["url"]
        async with Client(link) as gm:
            assert all(
                gm.view[name] for name in ("scenes", "tokens", "walls", "lights", "messages")
            )
        invited = json.loads(
            tabard("invite", world["id"], "--role", "gm", "--json", env=environment).stdout
        )
        assert invited["url"].startswith(f"{served.url}/#")

        earlier = served.host_token
        served.call(earlier, "DELETE", f"worlds/{world['id']}")
        served.process.send_signal(signal.SIGINT)
        assert served.process.wait(20) == 0
        served.kill()
        served.start()
        assert served.host_token != earlier
        assert served.call(served.host_token, "GET", "worlds") == {"worlds": []}
        assert served.errors.read_text() == ""


def test_a_spectators_link_takes_a_team_a_delay_or_the_directors_sight(ask, run):
    world = ask("new", "Été")["world"]
    for options in (["--director"], ["--team", "foes", "--delay", "30"]):
        ask("invite", world, "--role", "spectator", *options)
    assert [seat["watch"] for seat in ask("worlds")["worlds"][0]["seats"]] == [
        {"team": None, "director": True, "delay": 120},
        {"team": "foes", "director": False, "delay": 30},
    ]
    assert "That team does not" in run("invite", world, "--role", "spectator", "--team", "x")[2]
    assert "--role spectator" in run("invite", world, "--role", "player", "--director")[2]
