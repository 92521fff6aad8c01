"""The duelling rule system on a real server, and a strike that leaves a prompt open."""

import pytest

from tabard.systems import registry
from tests.support.servers.in_process import create_scene_with_token
from tests.support.systems.duelling import DUELLING


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    monkeypatch.setitem(registry.installed(), "duelling", DUELLING)
    return registry.installed()


async def cur_strikes_ada(server, **settings):
    """Play a sure hit for 3, which leaves Anne a prompt, and return her link's token."""
    link = server.seat("player", "Anne")
    gm, anne = await server.client(server.gm), await server.client(link)
    await gm.command("settings.update", {"values": settings})
    sheet = {"kind": "duellist", "items": [{"kind": "blade", "name": "Épée"}]}
    cur = (await gm.command("actor.create", sheet | {"name": "Cur"})).result
    ada = (await gm.command("actor.create", sheet | {"name": "Ada", "owner": anne.seat})).result
    scene, _ = await create_scene_with_token(gm, name="Cur", actor=cur["id"])
    placed = await gm.command("actor.place", {"id": ada["id"], "scene": scene, "x": 3, "y": 3})
    strike = {"action": "strike", "actor": cur["id"], "item": cur["items"][0]}
    aim = {"target": placed.result["ids"][0], "overrides": {"die": 1, "damage": 3}}
    await gm.command("action.take", strike | aim)
    return link


def life(view):
    return next(
        actor["values"]["life"] for actor in view["actors"].values() if actor["name"] == "Ada"
    )
