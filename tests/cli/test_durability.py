"""Real processes, competing."""

import asyncio

from tests.support.crowds import busy_table
from tests.support.files import saved, tower
from tests.support.processes import Served, tabard_json


async def test_the_command_line_writing_beside_a_busy_server_leaves_a_whole_log(
    database_url, tmp_path
):
    (tmp_path / "tower.uvtt").write_bytes(saved(tower()))
    imported = []

    async def import_maps(table):
        await table.goes_on(20)
        args = ["import", tmp_path / "tower.uvtt", "--world", table.invitation["world"]]
        args += ["--data", served.data, *(["--database", database_url] if database_url else [])]
        imported.extend(
            await asyncio.gather(*(asyncio.to_thread(tabard_json, *args) for _ in "abc"))
        )

    with Served(tmp_path / "data", database=database_url) as served:
        table = await busy_table(served, import_maps, database_url)
    assert {report["scene"] for report in imported} < table.view["scenes"].keys()
    assert len(table.view["walls"]) == 3 * 9
    assert (table.refusals, served.errors.read_text()) == ([], "")
