"""A ready world that a system offers, built with the same commands as a GM's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from tabard.rules.world import World
from tabard_protocol.systems import Glyph


class Stagehand(Protocol):
    def words(self, en: str, fr: str, *others: str) -> str:
        """The one in the demo's language."""

    def player(self, name: str) -> str:
        """A new seat's id."""

    def picture(self, name: str) -> str:
        """The name by which commands know `<name>.webp`, of the demo's art."""

    def do(self, command: str, /, **args: object) -> Any:
        """A command, as a GM; its result."""


class Troupe(Stagehand, Protocol):
    """The GM and the players of a recording. A seat of None is the GM."""

    @property
    def world(self) -> World:
        """As it is now."""

    def begin(self, name: str) -> None:
        """The scene is set: start the chapter, and let a few seconds pass between commands."""

    def act(self, seat: str | None, command: str, /, **args: object) -> Any:
        """A command, as that seat; its result."""

    def step(self, encounter: str, answers: Mapping[str, object] | None = None) -> None:
        """The first open question is answered by whoever is asked, or else the GM moves on.

        `answers` holds values by a prompt's key. Any other prompt gets its default.
        """

    def say(self, seat: str | None, en: str, fr: str, *others: str) -> None:
        """A line of chat, slash commands included."""

    def bookmark(self, en: str, fr: str, *others: str) -> None:
        """Of the latest entry, shared with everyone."""

    def load(self, *faces: int) -> None:
        """The next dice fall so."""


@dataclass(frozen=True, slots=True)
class Recording:
    """A chapter to replay, played in the empty world before its demo is built.

    Its scenes and sheets are then deleted. Its chat, settings and teams stay, and the demo's
    `Stagehand.player` gives back the seats that it made, by name.
    """

    play: Callable[[Troupe], None]
    seed: int = 0
    """Of the dice, so that it is the same each time."""


@dataclass(frozen=True, slots=True)
class Demo:
    """Named by the words `demo.<key>` and `demo.<key>.about`."""

    key: str
    glyph: Glyph
    package: str
    """Whose `art` folder holds its pictures."""
    build: Callable[[Stagehand], None]
    recording: Recording | None = None
