"""A table under load on a real process, and what must hold once it has been disturbed."""

import asyncio
import random
from contextlib import AsyncExitStack

from tabard.store.entries import read
from tabard.store.storage import Storage
from tabard_protocol import Client, Refusal
from tests.support.servers.in_process import TIMEOUT_SECONDS, create_scene_with_token, eventually
from tests.support.simulation import invariants


class LoadGenerator:
    """Players who roll and move without a pause, several commands at a time."""

    def __init__(self, invitation):
        self.invitation = invitation
        self.acks = {}
        self.refusals = []
        """The refusals so far. Each refused command was sent again, until it was accepted."""
        self.playing = True
        self.view = None
        """The GM's view at the end."""

    async def play(self, player, token, lane):
        count = 0
        while self.playing:
            count += 1
            id = f"{lane}-{count}"
            roll = "chat.send", {"text": f"/r 1d1000000 # {id}"}
            move = "token.move", {"id": token, "x": count % 20, "y": lane}
            while (player.seat, id) not in self.acks:
                try:
                    ack = await player.command(*(roll if count % 2 else move), id=id)
                    self.acks[player.seat, id] = ack.seq, ack.result
                except Refusal as refusal:
                    self.refusals.append(refusal)
                    await asyncio.sleep(0.05)

    async def wait_for_commands(self, commands):
        enough = len(self.acks) + commands
        await eventually(lambda: len(self.acks) >= enough)


async def run_under_load(served, disturb, database=None):
    """Play while `disturb(load)` runs, then check the views, and the log against every ack."""
    invitation = served.new_world()
    load, roles = LoadGenerator(invitation), ("player", "player", "spectator")
    async with AsyncExitStack() as stack:
        links = [invitation, *(served.invite(invitation, role) for role in roles)]
        gm, *players, _ = clients = [
            await stack.enter_async_context(Client(link["url"])) for link in links
        ]
        scene, _ = await create_scene_with_token(gm)
        lanes = []
        for player in players:
            args = {"scene": scene, "name": "Hero", "x": 0, "y": 0, "owner": player.seat}
            token = (await gm.command("token.create", args)).result["id"]
            lanes += [asyncio.create_task(load.play(player, token, lane)) for lane in range(4)]
        for lane in lanes:
            stack.callback(lane.cancel)
        await disturb(load)
        await load.wait_for_commands(20)
        load.playing = False
        await asyncio.wait_for(asyncio.gather(*lanes), TIMEOUT_SECONDS)

        head = (await gm.command("chat.send", {"text": "the end"})).seq
        for client, link in zip(clients, links, strict=True):
            await eventually(lambda client=client: client.seq == head)
            async with Client(link["url"]) as fresh:
                invariants.views_match(client.role, client.view, fresh.view)
        load.view = gm.view

    # Only now: a connection held all along would spare SQLite its recovery after each kill.
    with Storage(served.data, database) as storage:
        with storage.database.reading() as session:
            entries = list(read(session, invitation["world"], 1, 2**53))
        invariants.log_verifies(storage, invitation["world"])
    assert [entry.seq for entry in entries] == list(range(1, head + 1))
    played = [entry for entry in entries if entry.seat in {player.seat for player in players}]
    invariants.log_matches(played, load.acks)
    assert all(len(entry.messages) == (entry.name == "chat.send") for entry in played)
    return load


async def kill_under_load(served, kills, seed, database=None):
    """Send the server SIGKILL at a random moment of play, again and again."""

    async def kill(load):
        rng = random.Random(seed)
        for _ in range(kills):
            await load.wait_for_commands(rng.randint(30, 300))
            await asyncio.sleep(rng.random() / 100)
            served.kill()
            await asyncio.to_thread(served.start)

    load = await run_under_load(served, kill, database)
    assert load.refusals == []
    assert served.errors.read_text() == ""
    return load
