"""Secrets painted on a map and on a prop, which no picture sent to a non-GM may show."""

import re
from base64 import b64decode

import numpy as np

from tests.support.simulation.invariants import require
from tests.support.verification.masked_art import (
    decode_pixels,
    encode_pixels,
    fetch_art,
    fetch_art_address,
)

_PUBLIC_COLOUR, _SECRET_COLOUR = (40, 200, 40), (255, 0, 255)


def _picture_with_secret(width, height, is_secret):
    """Return a picture at ten pixels a cell, in the secret colour where `is_secret(x, y)`."""
    y, x = (np.indices((10 * height, 10 * width)) + 0.5) / 10
    return encode_pixels(np.where(is_secret(x, y)[..., None], _SECRET_COLOUR, _PUBLIC_COLOUR))


def _shows_colour(picture, colour):
    pixels = decode_pixels(picture)
    return bool(((np.abs(pixels[..., :3] - colour).max(axis=2) < 90) & (pixels[..., 3] > 0)).any())


class PictureLeakScenario:
    """A script in which a wall at x = 10 and fog south of y = 8 must hide the secret colour."""

    def __init__(self, run):
        self._run, self._gm = run, run.gms[0]

    async def play(self):
        """Play it through an undo, a restart and replays. Count the pictures searched."""
        run = self._run
        first, token = await self._plant_secret()
        moved = await self._do("token.move", id=token, x=8, y=3)
        await self._do("history.undo", seq=moved["seq"])
        await run.restart()
        last = (await self._do("token.move", id=token, x=2, y=6))["seq"]
        others = [client for client in run.clients if client.seat.role != "gm"]
        latecomer = await run.invite("player", "Latecomer to the map")
        received = {
            client: await self._received(client, first, last) for client in [*others, latecomer]
        }
        for client, pictures in received.items():
            named = [name for name in self._names if name.encode() in client.received_bytes()]
            require(not named, "leaked", f"{client} got the name of {named}")
            for where, picture in pictures.items():
                require(
                    not _shows_colour(picture, _SECRET_COLOUR),
                    "leaked",
                    f"{client} got it in {where}",
                )
        seen = received[run.players[0]].values()
        require(
            any(_shows_colour(picture, _PUBLIC_COLOUR) for picture in seen),
            "lost",
            "nobody got the map",
        )
        latecomer.cut()
        return sum(map(len, received.values()))

    async def _do(self, name, /, **args):
        answer = await self._run.do(name, args)
        require(answer, "unplanted", f"{name} was refused")
        return answer

    async def _upload(self, content):
        sent = await self._run.server.call(self._gm.token, "POST", "/api/pictures", content=content)
        return sent.json()["picture"]

    async def _plant_secret(self):
        """Build and show the scene. Return the seq at which it was shown, and a player's token."""
        self._names = ground, prop = (
            await self._upload(_picture_with_secret(20, 10, lambda x, y: (x > 10.5) | (y > 8))),
            await self._upload(_picture_with_secret(14, 2, lambda x, _: (x < 2) | (x > 12.5))),
        )
        made = await self._do(
            "scene.create", name="Vault", width=20, height=10, vision=True, picture=ground
        )
        on = {"scene": made["result"]["id"]}
        await self._do("wall.create", **on, x1=10, y1=-2, x2=10, y2=12)
        corners = [{"x": x, "y": y} for x, y in ((-1, 8), (21, 8), (21, 11), (-1, 11))]
        await self._do("fog.paint", **on, hide=True, points=corners)
        await self._do("prop.create", **on, picture=prop, x=5, y=2, width=14, height=2)
        seats = [player.seat.id for player in self._run.players]
        tokens = [on | {"name": "Scout", "x": 5, "y": 5, "owner": seat} for seat in seats]
        token, *_ = (await self._do("tokens.create", tokens=tokens))["result"]["ids"]
        await self._do("scene.send", seats=seats, scene=None)
        return (await self._do("scene.activate", id=on["scene"]))["seq"], token

    async def _received(self, client, first, last):
        """Fetch every picture that a client can get of the scene, from any node."""
        address, found = await fetch_art_address(self._run.server.url, client.token), {}
        for seq in (first, last):
            await client.replay(seq)
            art = await fetch_art(self._run.server.url, address, seq)
            found |= {(seq, *tile): data for tile, data in art.tiles.items()}
        recap = await self._run.server.call(client.token, "GET", "/api/recap?format=html")
        vault = recap.text.partition("<h2>Vault</h2>")[2]
        images = re.findall(r"data:image/webp;base64,([^\"]*)", vault)
        return found | {("recap", at): b64decode(image) for at, image in enumerate(images)}
