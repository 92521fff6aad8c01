"""Tests failures of two real nodes behind a plain balancer, and of their database."""

import asyncio
import itertools
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

import pytest

from tabard.store import entries
from tabard.store.storage import Storage
from tabard_protocol import Client, Refusal
from tabard_protocol.links import invitation_link
from tests.support.servers.in_process import TIMEOUT_SECONDS, eventually
from tests.support.servers.processes import ServerProcess
from tests.support.servers.tcp_relay import FailoverRelay
from tests.support.verification.erasure import passes_verification
from tests.support.worlds.in_memory import raises_refusal


@pytest.fixture(scope="module")
def cluster(postgres, tmp_path_factory):
    """They start together, on an empty database."""
    data = tmp_path_factory.mktemp("nodes") / "data"
    with postgres.database() as url, ThreadPoolExecutor() as pool:
        nodes = [ServerProcess(data, database=url) for _ in range(2)]
        try:
            list(pool.map(ServerProcess.start, nodes))
            with Storage(data, url) as storage:
                yield storage, *nodes
        finally:
            for node in nodes:
                node.kill()


class Player:
    """Rolls without pause, three at a time, and remembers each answer."""

    def __init__(self, client):
        self.client, self.acked, self.refused = client, {}, {}
        self._ids, self._stopped = itertools.count(), False
        self._tasks = [asyncio.create_task(self._play()) for _ in range(3)]

    async def _play(self):
        while not self._stopped:
            id = f"{next(self._ids)}"
            try:
                ack = await self.client.command("chat.send", {"text": "/r 1d100"}, id=id)
                self.acked[id] = ack.seq
            except Refusal as refusal:
                self.refused[id] = refusal.code
            await asyncio.sleep(0.01)

    async def wait_for_commands(self):
        before = len(self.acked)
        await eventually(lambda: len(self.acked) >= before + 10)

    async def stop(self):
        self._stopped = True
        await asyncio.wait_for(asyncio.gather(*self._tasks), 60)

    def sees(self, other):
        return any(
            person.here
            for person in self.client.presence.people
            if person.seat == other.client.seat
        )


@pytest.fixture
async def players(cluster):
    """One on each node. Afterwards the log holds what was acknowledged, once, and nothing else."""
    storage, east, west = cluster
    gm = east.new_world()
    async with AsyncExitStack() as stack:
        players = []
        for order in ((east, west), (west, east)):
            balancer = await stack.enter_async_context(
                FailoverRelay(*(node.port for node in order))
            )
            token = west.invite(gm, "player")["token"]
            client = Client(invitation_link(f"http://127.0.0.1:{balancer.port}", token))
            players.append(Player(await stack.enter_async_context(client)))
        first, other = players
        await asyncio.gather(first.wait_for_commands(), other.wait_for_commands())
        await eventually(lambda: first.sees(other) and other.sees(first))
        yield players
        await asyncio.gather(first.stop(), other.stop())
        with storage.database.reading() as session:
            log = list(entries.read(session, gm["world"], 1, 2**53))
        await eventually(lambda: first.client.seq == other.client.seq == len(log))
        for player in players:
            ours = {
                entry.command_id: entry.seq for entry in log if entry.seat == player.client.seat
            }
            assert ours == player.acked
            async with Client(invitation_link(east.url, gm["token"])) as fresh:
                assert player.client.view["messages"].keys() == fresh.view["messages"].keys()
        assert passes_verification(storage, gm["world"])


def test_nodes_that_start_together_make_one_demo(cluster):
    _, east, west = cluster
    listed = west.call(east.host_token, "GET", "worlds")["worlds"]
    assert len([world for world in listed if world["name"] != "Test"]) == 1


@pytest.mark.rule(5, 6)
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
async def test_play_goes_on_when_a_node_ends(cluster, players, how):
    _, _, west = cluster
    west.process.send_signal(how)
    await asyncio.to_thread(west.process.wait, 30)
    west.kill()
    try:
        await asyncio.gather(*(player.wait_for_commands() for player in players))
        await eventually(lambda: players[0].sees(players[1]))
    finally:
        await asyncio.to_thread(west.start)
    assert [player.refused for player in players] == [{}, {}]


@pytest.mark.rule(5, 13)
async def test_play_goes_on_while_a_node_is_frozen(cluster, players, postgres):
    (storage, _, west), (awake, frozen) = cluster, players
    try:
        for _ in range(4):
            west.process.send_signal(signal.SIGSTOP)
            await awake.wait_for_commands()
            west.process.send_signal(signal.SIGCONT)
            await frozen.wait_for_commands()
        # In the middle of a write, for certain: both appends are waiting for this lock.
        with storage.database.writing() as session:
            session.connection().exec_driver_sql("SELECT FROM worlds FOR UPDATE")
            await eventually(lambda: postgres.waiting() >= 2)
            west.process.send_signal(signal.SIGSTOP)
        await awake.wait_for_commands()
        await eventually(lambda: not awake.sees(frozen))
    finally:
        west.process.send_signal(signal.SIGCONT)
    await frozen.wait_for_commands()
    await eventually(lambda: awake.sees(frozen))
    assert [player.refused for player in players] == [{}, {}]


@pytest.mark.rule(5, 7)
@pytest.mark.parametrize("crash", [False, True])
async def test_play_resumes_by_itself_after_the_database_restarts(players, postgres, crash):
    await asyncio.to_thread(postgres.stop, crash=crash)
    try:
        # One more, since all three of a player's rolls may be in a commit that is in doubt.
        for player in players:
            with raises_refusal("storage_failed"):
                await asyncio.wait_for(
                    player.client.command("chat.send", {"text": "?"}), TIMEOUT_SECONDS
                )
    finally:
        await asyncio.to_thread(postgres.start)
    await asyncio.gather(*(player.wait_for_commands() for player in players))
    assert {code for participant in players for code in participant.refused.values()} <= {
        "storage_failed"
    }
