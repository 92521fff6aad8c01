"""The ready-made worlds that a system offers, which are built with the same commands as a GM's."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from tabard.rules.world import World
from tabard.table.encounters import Encounter
from tabard_protocol.model import LANGUAGES
from tabard_protocol.systems import Glyph

Translation = tuple[str, ...]
"""A text in English, then in French, then in any other languages."""

_MAX_STEPS = 200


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

    def create_scene(self, name: Translation, picture: str, **args: object) -> str:
        """Create a scene with a picture of the demo's art, and return its id.

        `args` are further arguments of `scene.create`. It is 30 cells by 20 unless they say so.
        """
        look = {"width": 30, "height": 20, "picture": self.picture(picture)}
        return str(self.do("scene.create", name=self.words(*name), **look | args)["id"])

    def create_actor(
        self,
        kind: str,
        name: Translation,
        picture: str | None,
        *,
        played: bool = False,
        items: Iterable[tuple[str, Translation, Mapping[str, object]]] = (),
        **args: object,
    ) -> Any:
        """Send `actor.create`, with any further `args`, and return its result.

        If it is `played`, a new seat of the same name owns it. Each item is a kind, a name and its
        values. A preset's items are named in the demo's language.
        """
        if played:
            args["owner"] = self.player(self.words(*name))
        return self.do(
            "actor.create",
            kind=kind,
            name=self.words(*name),
            picture=picture and self.picture(picture),
            language=self.words(*LANGUAGES),
            items=[
                {"kind": item, "name": self.words(*names), "values": values}
                for item, names, values in items
            ],
            **args,
        )

    def place(self, actor: str, scene: str, at: tuple[float, float], count: int = 1) -> list[str]:
        """Place an actor's tokens, and return their ids; each of several gets its own sheet."""
        spot = {"scene": scene, "x": at[0], "y": at[1]}
        return list(self.do("actor.place", id=actor, count=count, linked=count == 1, **spot)["ids"])

    def advise(self, en: str, fr: str, *others: str) -> None:
        """Whisper to the GM, in the demo's language."""
        self.do("chat.send", text=f"/w gm {self.words(en, fr, *others)}")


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

    def play_until(
        self,
        encounter: str,
        condition: Callable[[Encounter], bool] = lambda _: False,
        answers: Mapping[str, object] | None = None,
    ) -> None:
        """Repeat `step` until the condition holds or the encounter ends, at most 200 times."""
        for _ in range(_MAX_STEPS):
            now = self.world.encounter(encounter)
            if now is None or now.ended or condition(now):
                return
            self.step(encounter, answers)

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
