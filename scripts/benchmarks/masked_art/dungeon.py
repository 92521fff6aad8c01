"""The dungeon of the art benchmark, on a server of its own, and a walk through it."""

import io
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx
from PIL import Image

from scripts.benchmarks.comparison.processes import TABARD_SERVER, RunningServer, run_server
from tabard.formats.pictures import read_picture
from tabard.store import seats, worlds
from tabard.store.storage import Storage
from tabard_protocol import Client
from tabard_protocol.links import invitation_link
from tabard_protocol.model import Plain, Role

SMALL, LARGE = (3000, 3000), (9046, 12050)
PIXELS_PER_CELL, ROOM_CELLS = 100, 6
WINDOW = 1440, 860
ROLES: tuple[Role, ...] = "gm", "player", "spectator"
WALK = [(x if y % 2 == 0 else 4 - x, y) for y, x in product(range(5), repeat=2)]
"""The rooms that the hero enters in turn, by column and row."""


@cache
def _picture(size: tuple[int, int]) -> bytes:
    """Return a JPEG of that size, in which the demo's crypt is repeated."""
    art = Image.open(io.BytesIO((files("tabard.demo") / "art" / "crypt.webp").read_bytes()))
    whole, file = Image.new("RGB", size), io.BytesIO()
    for corner in product(range(0, size[0], art.width), range(0, size[1], art.height)):
        whole.paste(art, corner)
    whole.save(file, "JPEG", quality=85)
    return file.getvalue()


def centre(room: tuple[int, int]) -> Plain:
    return {"x": ROOM_CELLS * (room[0] + 0.5), "y": ROOM_CELLS * (room[1] + 0.5)}


class ArtAccess(NamedTuple):
    """What a seat needs to fetch art: the server's port, its link's token and its art address."""

    port: int
    token: str
    address: str


@dataclass
class Dungeon:
    """A running server with the dungeon's world, and a GM who moves its hero."""

    server: RunningServer
    folder: Path
    tokens: dict[str, str]
    gm: Client
    hero: str

    async def enter(self, room: tuple[int, int]) -> int:
        return (await self.gm.command("token.move", {"id": self.hero} | centre(room))).seq

    async def link(self, role: str) -> ArtAccess:
        async with httpx.AsyncClient() as http:
            headers = {"Authorization": f"Bearer {self.tokens[role]}"}
            answer = await http.get(f"{self.server.url}/api/art", headers=headers)
        return ArtAccess(answer.url.port or 80, self.tokens[role], answer.json()["address"])


@asynccontextmanager
async def open_dungeon(size: tuple[int, int], *, pictured: bool = True) -> AsyncIterator[Dungeon]:
    """Serve a grid of rooms with a doorway in each wall, all explored but around the walk."""
    with TemporaryDirectory() as name:
        with Storage(Path(name)) as storage, storage.database.writing() as session:
            storage.pictures.add(picture := read_picture(_picture(size)))
            world = worlds.create(session, "Dungeon", "generic")
            ids = {role: seats.create(session, world, role) for role in ROLES}
            tokens = {str(role): seats.add_link(session, world, id) for role, id in ids.items()}
        with run_server(TABARD_SERVER, Path(name), []) as server:
            async with Client(invitation_link(server.url, tokens["gm"])) as gm:
                hero = await _build_scene(
                    gm, size, picture.name if pictured else None, ids["player"]
                )
                yield Dungeon(server, Path(name), tokens, gm, hero)


async def _build_scene(gm: Client, size: tuple[int, int], picture: str | None, owner: str) -> str:
    width, height = (side / PIXELS_PER_CELL for side in size)
    made = {"name": "Dungeon", "width": width, "height": height, "vision": True, "picture": picture}
    scene = (await gm.command("scene.create", made)).result["id"]
    rooms = list(product(range(int(width // ROOM_CELLS)), range(int(height // ROOM_CELLS))))
    walls = []
    for (column, row), (dx, dy) in product(rooms, ((1, 0), (0, 1))):
        x, y, gap = ROOM_CELLS * column, ROOM_CELLS * row, 1 + (column + 2 * row) % 4
        for start, end in ((0, gap), (gap + 1, ROOM_CELLS)):
            ends = {"x1": x + dx * start, "y1": y + dy * start, "x2": x + dx * end}
            walls.append({"scene": scene, "y2": y + dy * end} | ends)
    await gm.command("walls.create", {"walls": walls})
    token = {"scene": scene, "name": "Hero", "owner": owner} | centre(WALK[0])
    hero = str((await gm.command("token.create", token)).result["id"])
    await gm.command("scene.activate", {"id": scene})
    for room in [*(room for room in rooms if max(room) > 7), WALK[0]]:
        await gm.command("token.move", {"id": hero} | centre(room))
    return hero
