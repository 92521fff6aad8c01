"""Seats, which send commands, and audiences, for which views are built.

Seats are kept outside the world's state, so a rewind never changes them.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property

from tabard_protocol.api import Watch
from tabard_protocol.model import Role

READER_EVERYONE = "all"
READER_GMS = "gm"
READER_SPECTATORS = "crowd"
"""The reader name of the spectators, for what they see and some player does not."""
READER_COMMON = "common"
"""The reader of what every player on the scene saw, whatever those who were elsewhere did."""


@dataclass(frozen=True, slots=True)
class Audience:
    """People who are shown exactly the same thing, and can therefore share the same bytes."""

    role: Role
    seat: str | None = None
    team: str | None = None
    """The team whose sight spectators share."""
    director: bool = False
    common: bool = False
    """Whether it sees only what every player on the scene sees. Other spectators see what any
    member of a team does.
    """
    previewing_gms: tuple[str, ...] = ()
    """The GMs who are previewing this seat's view. They get nothing that it keeps from them all."""
    since: int = field(default=0, compare=False, repr=False)
    """The last entry before a player was invited."""
    is_gm: bool = field(init=False, compare=False, repr=False)
    sees_hidden: bool = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "is_gm", self.role == "gm")
        object.__setattr__(self, "sees_hidden", self.is_gm or self.director)

    @property
    def readers(self) -> tuple[str, ...]:
        """The names under which a message can be addressed to this audience."""
        own = (self.seat,) if self.seat else ()
        if self.role == "player":
            return READER_EVERYONE, *own
        return (
            READER_EVERYONE,
            READER_GMS if self.is_gm else READER_COMMON if self.common else READER_SPECTATORS,
            *own,
        )

    @property
    def private_seat(self) -> str | None:
        """The seat whose own things it is shown, such as its bookmarks and its hotbar."""
        return None if self.previewing_gms else self.seat


SPECTATOR_AUDIENCE = Audience("spectator")
COMMON_AUDIENCE = Audience("spectator", common=True)
"""What "everyone" means in a recap, in the printed log, and before a player was invited."""


@dataclass(frozen=True)
class Seat:
    """A person's place in a world, with their role."""

    id: str
    """The id by which commands and records name it."""
    role: Role
    """Whether it is a GM's, a player's or a spectator's."""
    name: str
    """The name that others see."""
    colour: str
    watch: Watch | None = None
    since: int = 0
    """The first seq that it saw with its present access: it was made then, or its `watch` had just
    changed.
    """
    previewing_gms: tuple[str, ...] = ()
    """The GM who is previewing this seat's view. The command line stands for all the GMs."""

    @cached_property
    def audience(self) -> Audience:
        if self.role != "spectator":
            return Audience(
                self.role, self.id, previewing_gms=self.previewing_gms, since=self.since
            )
        if self.id == EVERYONE_SEAT.id:
            return COMMON_AUDIENCE
        watch = self.watch
        return (
            Audience(self.role, None, watch.team, watch.director) if watch else SPECTATOR_AUDIENCE
        )

    @property
    def delay_ms(self) -> int:
        """How far a spectator's view runs behind the game, in milliseconds."""
        return 1000 * self.watch.delay if self.watch else 0

    def without_delay(self) -> "Seat":
        return replace(self, watch=self.watch and self.watch.model_copy(update={"delay": 0}))

    def audience_at(self, seq: int) -> Audience:
        """Return its audience at an entry. Before their invitation, a player has the common one."""
        if self.role == "player" and seq < self.since:
            return replace(COMMON_AUDIENCE, seat=self.id, previewing_gms=self.previewing_gms)
        return self.audience


HOST_SEAT = Seat("host", "gm", "Tabard", "#e8b04b")
"""The seat that acts when the command line or the demo writes to a world."""
EVERYONE_SEAT = Seat("everyone", "spectator", "", "")
"""A seat that nobody holds, whose recap and log have only what everyone saw."""
