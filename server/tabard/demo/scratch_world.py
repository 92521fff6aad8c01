"""Builds a demo in a database in memory, so that the real one is locked only for the copy."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from sqlmodel import Session, SQLModel, create_engine

from tabard.engine.commands import Environment
from tabard.engine.seats import HOST_SEAT, Seat
from tabard.locales import core_words, translate
from tabard.rules import Stagehand
from tabard.store import seats, worlds
from tabard.store.sql.tables import WorldRow
from tabard.store.world_replica import WorldReplica
from tabard_protocol.model import Language

DEMO_WORDS = core_words("demo")


def typed_text(texts: Sequence[str], language: Language) -> str:
    """Pick a language's text, with no-break spaces inside its quotation marks.

    The page keeps its own quotations whole, but shows a message as it was typed.
    """
    return translate(texts, language).replace("« ", "«\u00a0").replace(" »", "\u00a0»")


class ScratchWorld(Stagehand):
    """A `Stagehand` whose world is alone in a database in memory."""

    def __init__(
        self,
        scratch: Session,
        replica: WorldReplica,
        language: Language,
        pictures: Mapping[str, str],
    ) -> None:
        self._scratch, self._language, self._pictures = scratch, language, pictures
        self.replica = replica
        self.reusable_seats: dict[str, str] = {}
        """Seats to give out again, by name."""

    def words(self, en: str, fr: str, *others: str) -> str:
        return typed_text((en, fr, *others), self._language)

    def player(self, name: str) -> str:
        if name in self.reusable_seats:
            return self.reusable_seats.pop(name)
        return seats.create(self._scratch, self.replica.world, "player", name)

    def picture(self, name: str) -> str:
        return self._pictures[name]

    def do(self, command: str, /, **args: object) -> Any:
        return self.act(None, command, **args)

    def act(self, seat: str | None, command: str, /, **args: object) -> Any:
        actor = self.seats[seat] if seat else HOST_SEAT
        # A demo is there to be replayed, so none of it is preparation.
        return self.replica.execute(self._scratch, command, args, actor, unwatched=False).result

    def copy_to(self, session: Session) -> str:
        """Copy the world into the real database, and return its id."""
        world = self._row
        world.played = world.created
        self._scratch.flush()
        for table in SQLModel.metadata.sorted_tables:
            if rows := self._scratch.connection().execute(table.select()).mappings().all():
                session.connection().execute(table.insert(), [dict(row) for row in rows])
        return self.replica.world

    @property
    def seats(self) -> Mapping[str, Seat]:
        return seats.roster(self._scratch, self._row).seats

    @property
    def _row(self) -> WorldRow:
        return self._scratch.get_one(WorldRow, self.replica.world, populate_existing=True)


@contextmanager
def open_scratch_world(
    name: str,
    system: str,
    language: Language,
    pictures: Mapping[str, str],
    environment: Environment,
) -> Iterator[ScratchWorld]:
    engine = create_engine("sqlite://")
    try:
        SQLModel.metadata.create_all(engine)
        with Session(engine) as scratch:
            world = worlds.create(scratch, name, system)
            seats.host_seat(scratch, world, typed_text(DEMO_WORDS["gm"], language))
            yield ScratchWorld(
                scratch, WorldReplica(scratch, world, environment), language, pictures
            )
    finally:
        engine.dispose()
