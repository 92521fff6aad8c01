"""The bodies of the HTTP routes: worlds, seats, links and uploads."""

from typing import Annotated

from pydantic import ConfigDict, Field

from tabard_protocol.map_files import DeferredImport as DeferredImport
from tabard_protocol.map_files import ExportNote as ExportNote
from tabard_protocol.map_files import ExportReport as ExportReport
from tabard_protocol.map_files import ImportNote as ImportNote
from tabard_protocol.map_files import ImportReport as ImportReport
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


class KeptLink(Input):
    kept: Id | None = None
    """The host token that this browser already has."""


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


class SeatRemoval(Input):
    """The query of a seat's removal: which other links that it made to revoke as well."""

    model_config = ConfigDict(strict=False)

    invitations: bool = False
    forks: bool = False
    unattributed: bool = False


class Grants(Model):
    """Where the links that a seat has made lead."""

    revoked: tuple[str, ...]
    """The seats that would lose a link if it were removed."""
    invited: tuple[str, ...]
    """The players' and spectators' seats whose first link it made."""
    forks: tuple[str, ...]
    """The names of its forks."""
    unattributed: tuple[str, ...]
    """The GMs' and directors' seats with a link that it may have made, under version 0.1.0."""
    own: bool
    """Whether the link that asks would be revoked."""


class LinkInfo(Model):
    id: str
    created: int
    number: int
    """From 1, for each seat. Revoking other links does not change it."""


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
    """Exactly one of a message, a picture, a sound and a name."""

    message: Id | None = None
    picture: Id | None = None
    sound: Id | None = None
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


class Tiling(Model):
    width: int
    height: int
    tile: int
    overlap: int
    """A tile's side, and what it takes from each neighbour besides, in pixels."""
    levels: int
    """Level n is the picture at 1/2^n. With none, the picture is small enough to load whole."""
    finest: int
    """The finest level that is ready; `levels` while none is."""
    share: float
    """How much of the work is done."""
