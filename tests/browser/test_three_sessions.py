"""Tests one group's three sessions, in order, from an empty data folder."""

import pytest

from tests.support.browser.scenarios import battle_then_dogfight, dungeon, replay_fork_restore
from tests.support.browser.scenarios.participants import LAG_SECONDS, Participants
from tests.support.servers.processes import ServerProcess
from tests.support.servers.tcp_relay import TcpRelay

pytestmark = pytest.mark.xdist_group("sessions")


@pytest.fixture(scope="module")
def served(chromium, tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("sessions") / "data") as served:
        yield served


@pytest.fixture(scope="module")
def links():
    return {}


@pytest.fixture
async def participants(served, visit, links):
    async with TcpRelay(served.port, lag=LAG_SECONDS) as relay:
        yield Participants(served, visit, relay, links)
    assert "Traceback" not in served.errors.read_text()


async def test_a_dungeon(participants):
    await dungeon.play(participants)


async def test_a_war(participants):
    await battle_then_dogfight.play(participants)


async def test_the_week_after(participants):
    for world, scenario in [("The Dungeon", dungeon), ("The War", battle_then_dogfight)]:
        if world not in participants.links:
            await scenario.play(participants)
    await replay_fork_restore.play(participants)
