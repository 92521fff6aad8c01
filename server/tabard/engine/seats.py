"""Who acts and who watches. Seats live outside the world's state, so they never rewind."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from tabard_protocol.api import Watch
from tabard_protocol.model import Role

EVERYONE = "all"
GMS = "gm"
CROWD = "crowd"
"""The spectators, for what they see and some player does not."""


@dataclass(frozen=True, slots=True)
class Audience:
    """People who are shown exactly the same thing, and can therefore share the same bytes."""

    role: Role
    seat: str | None = None
    team: str | None = None
    """Whose sight spectators share."""
    director: bool = False
    is_gm: bool = field(init=False, compare=False, repr=False)
    sees_hidden: bool = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "is_gm", self.role == "gm")
        object.__setattr__(self, "sees_hidden", self.is_gm or self.director)

    @property
    def readers(self) -> tuple[str, ...]:
        """The names under which a message can be addressed to this audience."""
        own = (self.seat,) if self.seat else (CROWD,) * (self.role == "spectator")
        return (EVERYONE, GMS, *own) if self.is_gm else (EVERYONE, *own)


SPECTATORS = Audience("spectator")


@dataclass(frozen=True)
class Seat:
    id: str
    role: Role
    name: str
    colour: str
    watch: Watch | None = None
    since: int = 0
    """The first seq seen with its present eyes: it was made then, or its `watch` changed before."""

    @cached_property
    def audience(self) -> Audience:
        if self.role != "spectator":
            return Audience(self.role, self.id)
        watch = self.watch
        return Audience(self.role, None, watch.team, watch.director) if watch else SPECTATORS

    @property
    def delay(self) -> int:
        """In milliseconds."""
        return 1000 * self.watch.delay if self.watch else 0

    def undelayed(self) -> "Seat":
        return replace(self, watch=self.watch and self.watch.model_copy(update={"delay": 0}))

    def audience_at(self, seq: int) -> Audience:
        return SPECTATORS if self.role == "player" and seq < self.since else self.audience


HOST = Seat("host", "gm", "Tabard", "#e8b04b")
"""Who acts when the command line or the demo writes to a world."""
