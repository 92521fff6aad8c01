"""Making a demo world, with the same commands as a GM's."""

from importlib.resources import files
from typing import Any

from sqlmodel import Session

from tabard.demo import cast, chapel
from tabard.formats.pictures import read_picture
from tabard.rules import Demo
from tabard.store import seats, worlds
from tabard.store.ledger import Ledger
from tabard.store.storage import Storage
from tabard.systems import registry
from tabard_protocol.model import Language
from tabard_protocol.refusals import Refusal

PLAIN = Demo("chapel", "skull", "tabard.demo", chapel.furnish)
"""The one that needs no rules."""


class _Stagehand:
    def __init__(
        self,
        storage: Storage,
        session: Session,
        world: str,
        language: Language,
        pictures: dict[str, str],
    ) -> None:
        self._session, self._language, self._pictures = session, language, pictures
        self._ledger = Ledger(session, world, storage.sources)

    def words(self, en: str, fr: str) -> str:
        return cast.Words(en, fr).spoken(self._language)

    def player(self, name: str) -> str:
        return seats.create(self._session, self._ledger.world, "player", name)

    def picture(self, name: str) -> str:
        return self._pictures[name]

    def do(self, command: str, /, **args: object) -> Any:
        return self._ledger.write(self._session, command, args).result


def find_demo(system: str, key: str | None) -> Demo:
    offered = {demo.key: demo for demo in (PLAIN, *registry.find(system).demos)}
    if key and key not in offered:
        raise Refusal("demo_not_found", name=key, choices=", ".join(offered))
    return offered[key or PLAIN.key]


def create_demo(
    storage: Storage,
    language: Language,
    name: str | None = None,
    system: str = "generic",
    key: str | None = None,
) -> str:
    """In one transaction, so that no half-made demo can be left behind."""
    demo = find_demo(system, key)
    title = cast.Words(*registry.find(system).all_words.get(f"demo.{demo.key}", cast.WORLD))
    pictures = _store_pictures(storage, demo.package)
    with storage.database.writing() as session:
        world = worlds.create(session, name or title.spoken(language), system)
        seats.host_seat(session, world, cast.Words("GM", "MJ").spoken(language))
        demo.build(_Stagehand(storage, session, world, language, pictures))
    return world


def _store_pictures(storage: Storage, package: str) -> dict[str, str]:
    names = {}
    for file in (files(package) / "art").iterdir():
        if file.name.endswith(".webp"):
            picture = read_picture(file.read_bytes())
            storage.pictures.add(picture)
            names[file.name.removesuffix(".webp")] = picture.name
    return names
