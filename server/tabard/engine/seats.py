"""Who acts and who watches. Seats live outside the world's state, so they never rewind."""

from dataclasses import dataclass

from tabard_protocol.model import Role

EVERYONE = "all"
GMS = "gm"


@dataclass(frozen=True, slots=True)
class Audience:
    """People who are shown exactly the same thing, and can therefore share the same bytes."""

    role: Role
    seat: str | None = None

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def readers(self) -> tuple[str, ...]:
        """The names under which a message can be addressed to this audience."""
        own = (self.seat,) if self.seat else ()
        return (EVERYONE, GMS, *own) if self.is_gm else (EVERYONE, *own)


SPECTATORS = Audience("spectator")


@dataclass(frozen=True, slots=True)
class Seat:
    id: str
    role: Role
    name: str
    colour: str

    @property
    def audience(self) -> Audience:
        return SPECTATORS if self.role == "spectator" else Audience(self.role, self.id)


HOST = Seat("host", "gm", "Tabard", "#e8b04b")
"""Who acts when the command line or the demo writes to a world."""
