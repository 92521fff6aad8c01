"""Tests a real server that can write nothing more, for a while."""

import os
import resource
import subprocess
from contextlib import contextmanager

import pytest

from tabard_protocol import Client
from tests.support.samples.pictures_and_maps import json_bytes, picture, tower_uvtt
from tests.support.samples.sounds import CHIME
from tests.support.servers.full_disk import PLAIN_WORDS, no_file_may_grow
from tests.support.servers.http import http_client
from tests.support.servers.in_process import eventually
from tests.support.servers.load import run_under_load
from tests.support.servers.processes import ServerProcess


@contextmanager
def no_block_is_free(served):
    ballast = served.data / "ballast"
    with ballast.open("wb", buffering=0) as file, pytest.raises(OSError, match="No space"):
        file.writelines(bytes(1 << 20) for _ in range(65))
    yield
    ballast.unlink()


@pytest.fixture(params=[no_file_may_grow, no_block_is_free])
def full(request, tmp_path):
    if not hasattr(resource, "prlimit"):
        pytest.skip("only Linux can limit a running process")
    if request.param is no_file_may_grow:
        yield request.param
        return
    (data := tmp_path / "data").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", data]
    if os.geteuid() or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a small disk is not allowed here")
    yield request.param
    subprocess.run(["umount", data], check=True)


@pytest.mark.rule(5, 7)
async def test_what_cannot_be_stored_is_refused_and_play_resumes_once_there_is_room(full, tmp_path):
    async def fill_the_disk(table):
        gm = table.invitation
        archive = await call(served.host_token, "GET", f"worlds/{gm['world']}/archive")
        uploads = [
            (gm["token"], "POST", "pictures", picture()),
            (gm["token"], "POST", "sounds", CHIME.data),
            (gm["token"], "POST", "maps?filename=tower.uvtt", json_bytes(tower_uvtt())),
            (served.host_token, "POST", "archives", archive.content),
        ]
        await table.wait_for_commands(50)
        assert table.refusals == []
        files = set(served.data.glob("[ps]*/*"))
        with full(served):
            await eventually(lambda: len(table.refusals) > 40)
            for upload in uploads:
                answer = await call(*upload)
                assert (answer.status_code, answer.json()["message"]) == (503, PLAIN_WORDS)
            async with Client(gm["url"]) as newcomer:
                assert newcomer.seq >= max(seq for seq, _ in table.acks.values())
                assert len(newcomer.view["scenes"]) == 1
        assert set(served.data.glob("[ps]*/*")) == files
        await table.wait_for_commands(50)
        assert [(await call(*upload)).status_code for upload in uploads] == [201] * 4

    async def call(token, method, path, content=None):
        async with http_client(headers={"Authorization": f"Bearer {token}"}) as http:
            url = f"{served.url}/api/{path}"
            return await http.request(method, url, content=content, timeout=60)

    with ServerProcess(tmp_path / "data") as served:
        table = await run_under_load(served, fill_the_disk)
    assert {(refusal.code, refusal.message) for refusal in table.refusals} == {
        ("storage_failed", PLAIN_WORDS)
    }
