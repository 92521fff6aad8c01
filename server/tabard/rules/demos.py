"""A ready world that a system offers, built with the same commands as a GM's."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from tabard_protocol.systems import Glyph


class Stagehand(Protocol):
    def words(self, en: str, fr: str) -> str:
        """The one in the demo's language."""

    def player(self, name: str) -> str:
        """A new seat's id."""

    def picture(self, name: str) -> str:
        """The name by which commands know `<name>.webp`, of the demo's art."""

    def do(self, command: str, /, **args: object) -> Any:
        """A command, as a GM; its result."""


@dataclass(frozen=True, slots=True)
class Demo:
    """Named by the words `demo.<key>` and `demo.<key>.about`."""

    key: str
    glyph: Glyph
    package: str
    """Whose `art` folder holds its pictures."""
    build: Callable[[Stagehand], None]
