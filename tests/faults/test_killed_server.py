"""Tests that a server killed during play loses no acknowledged command."""

import pytest

from tests.support.servers.load import kill_under_load
from tests.support.servers.processes import ServerProcess


@pytest.mark.both_stores
@pytest.mark.rule(5, 6, 9)
async def test_a_server_killed_in_mid_play_loses_no_acknowledged_command_and_repeats_none(
    database_url, tmp_path
):
    with ServerProcess(tmp_path / "data", database=database_url) as served:
        await kill_under_load(served, 3, 1, database_url)
