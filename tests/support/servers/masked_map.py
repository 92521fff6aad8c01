"""A two-room map with vision on a real server, for the tests of masked art."""

from types import SimpleNamespace

import numpy as np

from tests.support.verification.masked_art import encode_pixels, fetch_art, fetch_art_address

GREEN, RED = (40, 200, 40), (220, 30, 30)
PIXELS_PER_CELL = 60


def two_rooms(east=RED):
    """Return a map that is green up to half a cell past the wall, and another colour beyond."""
    west = np.arange(20 * PIXELS_PER_CELL)[:, None] < 10.5 * PIXELS_PER_CELL
    return encode_pixels(
        np.broadcast_to(
            np.where(west, GREEN, east), (10 * PIXELS_PER_CELL, 20 * PIXELS_PER_CELL, 3)
        )
    )


def reaches(art, id):
    """Return up to which x each level of a picture shows something."""
    levels = [art.picture(id, level) for level in range(art.index[id]["levels"])]
    shown = [np.flatnonzero((whole[..., :3].max(axis=2) > 100).any(axis=0)) for whole in levels]
    return {
        round(20 * (x.max() + 1) / whole.shape[1]) for x, whole in zip(shown, levels, strict=True)
    }


async def lay_out(server, content=None):
    """Show the map, with a wall at x = 10 and Anne's token west of it. Return all that it made."""
    token = server.seat("player", "Anne")
    gm, anne = await server.client(server.gm), await server.client(token)
    sent = await server.call(server.gm, "POST", "/api/pictures", content=content or two_rooms())
    name = sent.json()["picture"]
    made = {"name": "Crypt", "width": 20, "height": 10, "vision": True, "picture": name}
    scene = (await gm.command("scene.create", made)).result["id"]
    await gm.command("wall.create", {"scene": scene, "x1": 10, "y1": -2, "x2": 10, "y2": 12})
    hero = {"scene": scene, "name": "Hero", "x": 5, "y": 5, "owner": anne.seat}
    hero = (await gm.command("token.create", hero)).result["id"]
    seq = (await gm.command("scene.activate", {"id": scene})).seq

    async def move_hero(x):
        return (await gm.command("token.move", {"id": hero, "x": x, "y": 5})).seq

    async def art(seq, token=token, seat=None):
        return await fetch_art(server.url, await fetch_art_address(server.url, token, seat), seq)

    return SimpleNamespace(**locals())


async def get(server, path):
    return await server.call("", "GET", f"/{path}", headers={"Authorization": "none"})


async def spectators(server, **watch):
    body = {"role": "spectator", "watch": watch}
    return (await server.call(server.gm, "POST", "/api/seats", json=body)).json()
