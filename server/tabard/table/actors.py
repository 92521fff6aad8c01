"""Actors as they are stored. What their values mean is the rule system's business."""

from typing import ClassVar

from pydantic import Field

from tabard.engine.state import Record
from tabard.table.tokens import UNOWNED_COLOUR
from tabard_protocol.model import Model
from tabard_protocol.phrases import Scalar
from tabard_protocol.records import Sharing


class StoredItem(Model):
    id: str
    kind: str
    name: str
    values: dict[str, Scalar]


class CopyOrigin(Model):
    """The sheet that a copy was made from, as it was then."""

    actor: str
    name: str
    digest: str
    """Of its contents, which tells whether the copy has changed since."""


class Actor(Record):
    collection: ClassVar[str] = "actors"
    max_records: ClassVar[int] = 20_000

    kind: str
    name: str
    picture: str | None = None
    colour: str = UNOWNED_COLOUR
    size: float = 1
    owner: str | None = None
    team: str | None = None
    sharing: Sharing = "owner"
    token: str | None = None
    """For an independent copy, the token that it belongs to and goes with."""
    origin: CopyOrigin | None = None
    values: dict[str, Scalar]
    items: tuple[StoredItem, ...] = ()
    notes: str = ""
    gm_notes: str = ""
    shortfalls: dict[str, float] = Field(default_factory=dict)
    """By field, what a lower maximum could not take from a bar that stopped at 0."""
