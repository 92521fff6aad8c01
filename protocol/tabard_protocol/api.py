"""The bodies of the HTTP routes: worlds, seats, links and uploads."""

from typing import Annotated, Literal

from pydantic import Field

from tabard_protocol.model import Colour, Id, Input, Language, Model, Name, Role, Seq

DIRECTOR_DELAY = 120
"""Seconds by which a director's link is delayed, unless the GM says otherwise."""


class NewWorld(Input):
    name: Name
    system: Id = "generic"
    demo: Language | None = None
    """Furnish the world with the demo, in this language."""
    demo_key: Id | None = None
    """One of the system's own demos, in place of the plain one."""


class WorldChange(Input):
    name: Name


class WorldOpening(Input):
    seat_name: Name = "GM"
    """The name of the host's seat, if this opening has to make it."""


class WorldInfo(Model):
    id: str
    name: str
    system: str
    played: int
    """When the last entry was written, in milliseconds since 1970."""


class Watch(Model):
    """What a spectators' seat is shown, and when."""

    team: str | None = None
    """Whose sight it shares. Nil: only what every team of players sees."""
    director: bool = False
    """The whole of the active scene, hidden tokens included."""
    delay: int = 0
    """In seconds."""


class WatchInput(Input):
    team: Id | None = None
    director: bool = False
    delay: Annotated[int, Field(ge=0, le=86_400)] | None = None
    """Nil is none, or `DIRECTOR_DELAY` for a director."""

    def settled(self) -> Watch:
        delay = DIRECTOR_DELAY * self.director if self.delay is None else self.delay
        return Watch(team=self.team, director=self.director, delay=delay)


class NewSeat(Input):
    role: Role
    name: Name | None = None
    watch: WatchInput | None = None


class SeatChange(Input):
    name: Name | None = None
    colour: Colour | None = None
    watch: WatchInput | None = None


class LinkInfo(Model):
    id: str
    created: int


class SeatInfo(Model):
    id: str
    name: str
    role: Role
    colour: str
    links: tuple[LinkInfo, ...]
    watch: Watch | None = None


class Seating(Model):
    seats: tuple[SeatInfo, ...]
    link: str
    """The id of the link that asks."""
    address: str
    local: bool
    """Whether only the server's own machine can open `address`."""


class Invitation(Model):
    seat: str
    token: str
    url: str


class NewFork(Input):
    seq: Seq
    name: Name


class Erasure(Input):
    """Exactly one of a message, a picture and a name."""

    message: Id | None = None
    picture: Id | None = None
    name: Name | None = None
    preview: bool = False
    """Count what would be rewritten, and change nothing."""


class ErasureReport(Model):
    entries: int
    messages: int
    seats: int
    """How many of each were rewritten."""


class PictureInfo(Model):
    picture: str
    width: int
    height: int


ImportCode = Literal[
    "outside_picture",
    "lights_outside",
    "zero_length",
    "unreadable_parts",
    "picture_missing",
    "picture_proportions",
    "objects_do_not_block",
    "grid_guessed",
]


class ImportNote(Model):
    code: ImportCode
    values: dict[str, int | float]


class ImportReport(Model):
    """Counts are of what the file holds; the warnings say what was dropped."""

    scene: str
    cells: tuple[int | float, int | float]
    walls: int
    object_walls: int
    doors: int
    secret_doors: int
    lights: int
    tokens: int
    warnings: tuple[str, ...]
    notes: tuple[ImportNote, ...]
    """The warnings again, as codes and values for a client to word."""


IMPORT_SENTENCES: dict[ImportCode, str] = {
    "outside_picture": (
        "{segments} segments and {portals} portals lie outside the picture and were dropped."
    ),
    "lights_outside": "Lights dropped because they do not reach the picture: {count}.",
    "zero_length": "Segments dropped because they have no length: {count}.",
    "unreadable_parts": "Walls, portals or lights dropped because they cannot be read: {count}.",
    "picture_missing": "The file holds no picture. Add one in the scene's settings.",
    "picture_proportions": (
        "The picture ({width} × {height} px) does not have the map's proportions "
        "and was stretched to fit."
    ),
    "objects_do_not_block": (
        "Furniture outlines are kept but block nothing. The scene's settings can change that."
    ),
    "grid_guessed": (
        "A picture does not say how large its cells are: {pixels} px was assumed. "
        "The scene's settings can change that."
    ),
}
