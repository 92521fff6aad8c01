"""Records this release's set of stored worlds, which every later release must open."""

import asyncio
import io
import shutil
import sys
import tempfile
from importlib.metadata import version
from itertools import cycle
from pathlib import Path
from typing import Any
from unittest.mock import patch

from PIL import Image

from tabard.demo.builder import create_demo, systems_by_demo_key
from tabard.formats.pictures import PictureFile, read_picture
from tabard.store import host_links, seats, worlds
from tabard.store.storage import Storage
from tabard.store.transfer import archives
from tabard_protocol.api import NewSeat, WatchInput
from tabard_protocol.model import LANGUAGES, Plain
from tests.support.release_fixtures import kept_worlds
from tests.support.release_fixtures.sample_session import SampleSession
from tests.support.servers.in_process import run_server

_WATCHES = None, WatchInput(director=True, delay=0)


def main() -> None:
    target = kept_worlds.KEPT_WORLDS_FOLDER / version("tabard")
    if target.exists():
        sys.exit(f"{target} is never recorded again. A new set needs a new version of Tabard.")
    with tempfile.TemporaryDirectory() as scratch:
        made = Path(scratch, "set")
        for (key, system), language in zip(sorted(systems_by_demo_key().items()), cycle(LANGUAGES)):
            folder, data = made / key, Path(scratch, key)
            folder.mkdir(parents=True)
            with Storage(data) as storage:
                with patch("tabard.demo.builder.read_picture", _thumbnail):
                    world = create_demo(storage, language, system=system, key=key)
                kept_worlds.write_record(folder, asyncio.run(_record(storage, world, system)))
                with (folder / kept_worlds.ARCHIVE).open("w+b") as file:
                    archives.export(storage, world, file)
            shutil.make_archive(str((folder / kept_worlds.DATA).with_suffix("")), "zip", data)
        shutil.copytree(made, target)
    print(f"Recorded {target}.")


def _thumbnail(data: bytes) -> PictureFile:
    """Shrink a picture, since the demos' own would be nine tenths of the set."""
    small = io.BytesIO()
    with Image.open(io.BytesIO(data)) as image:
        image.thumbnail((32, 32))
        image.save(small, "WEBP")
    return read_picture(small.getvalue())


async def _record(storage: Storage, world: str, system: str) -> Plain:
    async with run_server(storage, snapshot_every=25) as server:
        links, closed = _invite(server, world)
        tokens = list(links.values())
        gm, anne, bob = [await server.client(token) for token in tokens[:3]]
        sample = SampleSession(server, system, tokens[0], gm, anne, bob)
        seqs = [gm.seq * third // 3 for third in (1, 2, 3)] + [seq async for seq in sample.play()]
        await sample.fill_library()
        return {
            "world": world,
            "listed": (await server.call(server.host, "GET", "/api/worlds")).json()["worlds"],
            "host": server.host,
            "links": links,
            "closed": closed,
            "seqs": seqs,
            "seats": await kept_worlds.seats_of(server, tokens[0]),
            "library": await kept_worlds.library_of(server, server.host),
            "views": {
                seat: await kept_worlds.views_of(server, links[seat], seqs) for seat in links
            },
        }


def _invite(server: Any, world: str) -> tuple[dict[str, str], str]:
    """Return the tokens of the GM, two players and spectators by seat, and a removed seat's."""
    with server.storage.database.writing() as session:
        worlds.remove(session, server.world)
        host_links.remember_address(session, "https://example.org/jdr")
        links = {
            seat.id: seats.add_link(session, world, seat.id, server.host if first else None)
            for first, seat in zip(
                (True, False, False), seats.list_seats(session, world), strict=False
            )
        }
        for watch in _WATCHES:
            links.update([seats.invite(session, world, NewSeat(role="spectator", watch=watch))])
        # What a delayed seat sees depends on the clock, so it has no recorded views.
        seats.invite(session, world, NewSeat(role="spectator", watch=WatchInput(delay=120)))
        gone, closed = seats.invite(session, world, NewSeat(role="player", name="Gaël"))
        seats.remove(session, world, gone)
    return links, closed


if __name__ == "__main__":
    main()
