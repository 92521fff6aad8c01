"""The ready-made worlds that a system offers, which are built with the same commands as a GM's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from tabard.rules.world import World
from tabard_protocol.systems import Glyph


class Stagehand(Protocol):
    """The object through which a demo's `build` function makes its world."""

    def words(self, en: str, fr: str, *others: str) -> str:
        """Return whichever of these texts is in the demo's language."""

    def player(self, name: str) -> str:
        """Make a player's seat, and return its id."""

    def picture(self, name: str) -> str:
        """Return the name by which commands know the file `<name>.webp` of the demo's art."""

    def do(self, command: str, /, **args: object) -> Any:
        """Send a command as a GM, and return its result."""


class Troupe(Stagehand, Protocol):
    """The object through which a recording plays the GM and the players.

    A seat of None is the GM.
    """

    @property
    def world(self) -> World:
        """The world as it is now."""

    def begin(self, name: str) -> None:
        """Start a chapter of this name, after which a few seconds pass between commands."""

    def act(self, seat: str | None, command: str, /, **args: object) -> Any:
        """Send a command as that seat, and return its result."""

    def step(self, encounter: str, answers: Mapping[str, object] | None = None) -> None:
        """Answer the first open prompt as whoever is asked, or else move the encounter on.

        `answers` holds values by a prompt's key. Any other prompt gets its default.
        """

    def say(self, seat: str | None, en: str, fr: str, *others: str) -> None:
        """Send a line of chat in the demo's language, which may be a slash command."""

    def bookmark(self, en: str, fr: str, *others: str) -> None:
        """Bookmark the latest entry, for everyone."""

    def load(self, *faces: int) -> None:
        """Choose the faces of the next dice to be rolled."""


@dataclass(frozen=True, slots=True)
class Recording:
    """A chapter to replay, which is played in the empty world before its demo is built.

    Its scenes and sheets are then deleted. Its chat, settings and teams stay, and the demo's
    `Stagehand.player` gives back the seats that it made, by name.
    """

    play: Callable[[Troupe], None]
    """The function that plays the chapter."""
    seed: int = 0
    """The seed of the dice, which makes it the same each time."""


@dataclass(frozen=True, slots=True)
class Demo:
    """A ready-made world, named by the words `demo.<key>` and `demo.<key>.about`."""

    key: str
    """The name that `tabard demo` takes."""
    glyph: Glyph
    """Its icon in the lobby."""
    package: str
    """The name of the Python package whose `art` folder holds its pictures."""
    build: Callable[[Stagehand], None]
    """The function that builds its world."""
    recording: Recording | None = None
    """The chapter that it offers to replay, if any."""
