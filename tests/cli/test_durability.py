"""Real processes, killed and competing."""

import asyncio
import random
from contextlib import AsyncExitStack

import pytest

from tabard.store.entries import read
from tabard_protocol import Client
from tests.support.files import saved, tower
from tests.support.processes import Served, tabard_json
from tests.support.running import eventually, stage


@pytest.fixture
def served(storage, tmp_path):
    with Served(tmp_path / "data") as served:
        yield served


class Table:
    """Players who roll and move without a pause, several commands at a time."""

    def __init__(self):
        self.acks = {}
        self.playing = True

    async def play(self, player, token, lane):
        count = 0
        while self.playing:
            count += 1
            id = f"{lane}-{count}"
            if count % 2:
                ack = await player.command("chat.send", {"text": f"/r 1d1000000 # {id}"}, id=id)
            else:
                ack = await player.command("token.move", {"id": token, "x": count, "y": 0}, id=id)
            self.acks[player.seat, id] = ack

    async def goes_on(self, commands):
        enough = len(self.acks) + commands
        await eventually(lambda: len(self.acks) >= enough)


async def busy_table(served, storage, disturb):
    """Plays while `disturb` runs, checks the log against every ack, and returns the GM's view."""
    invitation, table = served.new_world(), Table()
    async with AsyncExitStack() as stack:
        links = [
            invitation,
            *(served.invite(invitation, r) for r in ("player", "player", "spectator")),
        ]
        gm, *players, _ = clients = [
            await stack.enter_async_context(Client(x["url"])) for x in links
        ]
        scene, _ = await stage(gm)
        lanes = []
        for player in players:
            args = {"scene": scene, "name": "Hero", "x": 0, "y": 0, "owner": player.seat}
            token = (await gm.command("token.create", args)).result["id"]
            lanes += [asyncio.create_task(table.play(player, token, lane)) for lane in range(4)]
        try:
            await disturb(table, invitation["world"])
            await table.goes_on(20)
        finally:
            table.playing = False
        await asyncio.wait_for(asyncio.gather(*lanes), 30)

        head = (await gm.command("chat.send", {"text": "the end"})).seq
        for client, link in zip(clients, links, strict=True):
            await eventually(lambda client=client: client.seq == head)
            async with Client(link["url"]) as fresh:
                assert client.view == fresh.view

    with storage.database.reading() as session:
        entries = list(read(session, invitation["world"], 1, 2**53))
    assert [entry.seq for entry in entries] == list(range(1, head + 1))
    played = [entry for entry in entries if entry.seat in {player.seat for player in players}]
    assert len(played) == len(table.acks)
    for entry in played:
        ack = table.acks[entry.seat, entry.command_id]
        assert (ack.seq, ack.result) == (entry.seq, entry.result)
        assert len(entry.messages) == (entry.name == "chat.send")
    assert served.errors.read_text() == ""
    return gm.view


@pytest.mark.rule(5, 6, 9)
async def test_a_server_killed_in_mid_play_loses_no_acknowledged_command_and_repeats_none(
    served, storage
):
    async def kill_it_again_and_again(table, _):
        rng = random.Random(1)
        for _ in range(5):
            await table.goes_on(rng.randint(30, 150))
            await asyncio.sleep(rng.random() / 100)
            served.kill()
            await asyncio.to_thread(served.start)

    await busy_table(served, storage, kill_it_again_and_again)


async def test_the_command_line_writing_beside_a_busy_server_leaves_a_whole_log(
    served, storage, tmp_path
):
    (tmp_path / "tower.uvtt").write_bytes(saved(tower()))
    imported = []

    async def import_maps(table, world):
        await table.goes_on(20)
        args = "import", tmp_path / "tower.uvtt", "--world", world, "--data", served.data
        imported.extend(
            await asyncio.gather(*(asyncio.to_thread(tabard_json, *args) for _ in "abc"))
        )

    view = await busy_table(served, storage, import_maps)
    assert {report["scene"] for report in imported} < view["scenes"].keys()
    assert len(view["walls"]) == 3 * 9
