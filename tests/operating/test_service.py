"""Tests the server as a service manager and a monitor see it."""

import asyncio
import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy.exc import OperationalError
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tabard.store.storage import SQLITE_FILE
from tabard_protocol import Refusal
from tests.support.servers.http import http_client
from tests.support.servers.in_process import RawSocket
from tests.support.servers.processes import (
    ENVIRONMENT,
    TABARD_EXECUTABLE,
    ServerProcess,
    tabard_json,
)

PAGE = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")


@pytest.fixture
def service(tmp_path):
    """Started as the manual's unit starts it."""
    (arguments,) = re.findall(r"^ExecStart=\S+ (.*)", PAGE, re.MULTILINE)
    environment = ENVIRONMENT | {"TABARD_DATA": str(tmp_path)}
    command, pipes = [TABARD_EXECUTABLE, *arguments.split(), "--port", "0"], subprocess.PIPE
    with subprocess.Popen(command, env=environment, stdout=pipes, stderr=pipes) as process:
        yield process
        process.kill()


async def test_a_service_logs_json_without_secrets_and_stops_cleanly_in_play(service, tmp_path):
    ready = json.loads(await asyncio.to_thread(service.stderr.readline))
    assert (ready["level"], ready["address"]) == ("info", "https://example.org")
    data = "--data", tmp_path
    host = tabard_json("host-link", *data)
    assert host["url"] == f"https://example.org/#host={host['token']}"
    async with http_client(headers={"Authorization": f"Bearer {host['token']}"}) as http:
        assert (await http.get(f"http://127.0.0.1:{ready['port']}/api/worlds")).status_code == 200
    world = tabard_json("new", "Test", *data)["world"]
    seat = tabard_json("invite", world, "--role", "gm", *data)

    async with connect(f"ws://127.0.0.1:{ready['port']}/ws", max_queue=None) as connection:
        gm = RawSocket(connection)
        await gm.send(t="hello", protocol=1, token=seat["token"])
        for n in range(100):
            await gm.send(t="command", id=str(n), name="chat.send", args={"text": f"Line {n}"})
        await gm.next("ack")
        service.send_signal(signal.SIGTERM)
        with pytest.raises(ConnectionClosed, match="1012"):
            await gm.next()
    printed, logged = await asyncio.to_thread(service.communicate, timeout=60)

    assert (service.returncode, printed) == (0, b"")
    assert not (tmp_path / f"{SQLITE_FILE}-wal").exists()
    lines = [json.loads(line) for line in logged.splitlines()]
    assert {line["level"] for line in lines} == {"info"}
    assert (lines[0]["world"], lines[0]["seat"]) == (world, seat["seat"])
    assert lines[-1]["message"] == "Tabard has stopped."
    assert not any(link["token"].encode() in logged for link in (host, seat))
    assert tabard_json("verify", world, *data)["entries"] == gm.received("ack")[-1]["seq"]


async def test_the_host_alone_reads_the_metrics_which_count_sockets_and_commands(server):
    async def read():
        answer = await server.call(server.host, "GET", "/metrics")
        families = list(text_string_to_metric_families(answer.text))
        assert all(
            f"`{family.name}`" in PAGE for family in families if family.name.startswith("tabard_")
        )
        return {
            (s.name, *s.labels.values()): s.value for family in families for s in family.samples
        }

    before = await read()
    gm = await server.client(server.gm)
    for _ in range(2):
        await server.wire(server.seat("spectator"))
        await gm.command("chat.send", {"text": "Hello"})
    with pytest.raises(Refusal):
        await gm.command("token.delete", {"id": "none"})
    after = await read()
    assert [after["tabard_sockets", role] for role in ("gm", "player", "spectator")] == [1, 0, 2]
    assert after["tabard_worlds_loaded",] == 1
    counts = (("tabard_command_seconds_count", outcome) for outcome in ("accepted", "refused"))
    assert [after[key] - before[key] for key in counts] == [2, 1]
    assert (await server.call(server.gm, "GET", "/metrics")).status_code == 401


async def test_a_server_whose_database_does_not_answer_is_not_healthy(server, monkeypatch):
    def fail():
        raise OperationalError(None, None, OSError())

    with monkeypatch.context() as patch:
        patch.setattr(server.storage.database, "reading", fail)
        assert (await server.call("none", "GET", "/healthz")).status_code == 503
    assert (await server.call("none", "GET", "/healthz")).status_code == 200


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the limit from /proc")
def test_a_server_takes_all_the_open_files_that_it_may(tmp_path):
    command = [
        "prlimit",
        "--nofile=256:2000",
        TABARD_EXECUTABLE,
        "serve",
        "--data",
        str(tmp_path / "data"),
    ]
    with ServerProcess(tmp_path / "data", command=command) as served:
        limits = Path(f"/proc/{served.process.pid}/limits").read_text()
    assert re.search(r"Max open files +2000 +2000", limits)
