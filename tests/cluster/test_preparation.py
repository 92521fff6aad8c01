"""Tests that a watcher on one node makes a GM's commands on another count as play."""

import pytest

from tests.support.servers.in_process import create_scene_with_token


@pytest.mark.rule(26)
@pytest.mark.parametrize("role", ["player", "spectator"])
async def test_a_watcher_on_another_node_counts_for_as_long_as_they_stay(pair, role):
    def watching(presence):
        return presence["spectators"] + sum(person["here"] for person in presence["people"]) > 1

    east, west = await pair()
    token = east.seat(role)
    gm, bot = await east.wire(east.gm), await east.client(east.gm)
    watcher = await west.wire(token)
    await gm.next("presence", where=watching)
    _, orc = await create_scene_with_token(bot)
    await watcher.connection.close()
    await gm.next("presence", where=lambda presence: not watching(presence))
    for name in ("SLIP", "Grok"):
        await bot.command("token.update", {"id": orc, "name": name})
    back = await west.client(token)
    assert (await back.query("history.timeline")).result["prepared"] == [[4, 5]]
    names = [(await back.replay(seq))["tokens"][orc]["name"] for seq in (3, 4, 5)]
    assert names == ["Orc", "Orc", "Grok"]
