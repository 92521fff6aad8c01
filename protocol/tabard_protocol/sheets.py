"""Sheets, the teams that share them, and the settings and the clock that rules read."""

from typing import Literal

from tabard_protocol.model import Model
from tabard_protocol.phrases import Scalar, Text
from tabard_protocol.scenes import BarView
from tabard_protocol.systems import Boxes

Sharing = Literal["owner", "team", "all"]
"""Who reads a sheet, besides the GMs."""


class ItemView(Model):
    id: str
    kind: str
    name: str
    values: dict[str, Scalar]
    derived: dict[str, int | float | Text]


class ActorView(Model):
    id: str
    kind: str
    name: str
    picture: str | None
    colour: str
    size: float
    owner: str | None
    team: str | None
    """Nil follows the owner's team; with no owner either, it is on `foes`."""
    sharing: Sharing
    token: str | None
    """For an independent copy, the token whose sheet it is."""
    values: dict[str, Scalar]
    derived: dict[str, int | float | Text | Boxes]
    items: tuple[ItemView, ...]
    bars: tuple[BarView, ...]
    statuses: tuple[str, ...]
    notes: str
    gm_notes: str | None
    """Nil for all but GMs."""


class TeamView(Model):
    id: str
    name: Text
    colour: str


class MemberView(Model):
    id: str
    """A player's seat. One that has no such record is on the team `party`."""
    team: str
    lent_to: str | None
    """The seat that also plays all that this one owns."""


class SettingsView(Model):
    id: str
    values: dict[str, Scalar]
    """Those that were set; the rest have their defaults."""


class ClockView(Model):
    id: str
    minutes: int
    """Of game time, since midnight on the first day."""
