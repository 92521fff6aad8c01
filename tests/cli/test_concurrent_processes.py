"""Tests real processes that compete for the same data."""

import asyncio

from tests.support.samples.pictures_and_maps import json_bytes, tower_uvtt
from tests.support.servers.load import run_under_load
from tests.support.servers.processes import ServerProcess, tabard_json


async def test_the_command_line_writing_beside_a_busy_server_leaves_a_whole_log(
    database_url, tmp_path
):
    (tmp_path / "tower.uvtt").write_bytes(json_bytes(tower_uvtt()))
    imported = []

    async def import_maps(table):
        await table.wait_for_commands(20)
        args = ["import", tmp_path / "tower.uvtt", "--world", table.invitation["world"]]
        args += ["--data", served.data, *(["--database", database_url] if database_url else [])]
        imported.extend(
            await asyncio.gather(*(asyncio.to_thread(tabard_json, *args) for _ in "abc"))
        )

    with ServerProcess(tmp_path / "data", database=database_url) as served:
        table = await run_under_load(served, import_maps, database_url)
    assert {report["scene"] for report in imported} < table.view["scenes"].keys()
    assert len(table.view["walls"]) == 3 * 9
    assert (table.refusals, served.errors.read_text()) == ([], "")
