import pytest

from tests.support.crowds import killed_table
from tests.support.processes import Served


@pytest.mark.both_stores
@pytest.mark.rule(5, 6, 9)
async def test_a_server_killed_in_mid_play_loses_no_acknowledged_command_and_repeats_none(
    database_url, tmp_path
):
    with Served(tmp_path / "data", database=database_url) as served:
        await killed_table(served, 3, 1, database_url)
