"""The queries about a world's past, and their answers."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StringConstraints

from tabard_protocol.delta_ops import Op
from tabard_protocol.model import HANDLES_MARKERS, Id, Input, Model, Seq
from tabard_protocol.phrases import Text
from tabard_protocol.records import MessageView

LandmarkKind = Literal["scene", "round", "phase", "outcome", "critical", "bookmark", "rewind"]


class Looking(Input):
    model_config = ConfigDict(serialize_by_alias=True)

    seat: Id | None = Field(default=None, alias="as")
    """Through whose eyes; for a GM only."""


class TimelineQuery(Looking):
    first: Seq = 1
    last: Seq | None = None


class Landmark(Model):
    seq: int
    time: int
    kind: LandmarkKind
    text: Text


class Timeline(Model):
    first: int
    last: int
    """No later than the reader may replay."""
    landmarks: tuple[Landmark, ...]
    withheld: tuple[tuple[int, int], ...]
    """The first and last entry of each stretch that only GMs may replay."""
    prepared: tuple[tuple[int, int], ...] = ()
    """Likewise, of preparation: all but GMs get only its messages and its net result."""
    abandoned: tuple[tuple[int, int], ...]
    """Likewise, of what has been undone or rewound; for GMs only."""


class StepsQuery(Looking):
    after: Seq
    last: Seq | None = None


class StepView(Model):
    seq: int
    time: int
    ops: list[Op]


class Steps(Model):
    steps: tuple[StepView, ...]
    """Only those that change the reader's view."""
    until: int
    """The last entry that was looked at: the next query's `after`."""
    more: bool


class BackQuery(Looking):
    seq: Seq


class EntriesQuery(Looking):
    before: Seq | None = None
    first: Seq = 1
    text: Annotated[str, StringConstraints(max_length=200), HANDLES_MARKERS] = ""
    """Words of a message or a card, or a name. Case and accents do not count."""
    limit: Annotated[int, Field(ge=1, le=100)] = 40


class EntryView(Model):
    seq: int
    time: int
    seat: str | None
    """Nil if the reader saw what changed but not who changed it."""
    author: str | None
    text: Text
    message: MessageView | None
    """The first that the reader may read, or the first that the search found."""
    undone: bool
    target: int | None = None
    """What an undo or a redo took back; for its author and GMs."""


class Entries(Model):
    entries: tuple[EntryView, ...]
    """The latest first. There may be none, and yet more before."""
    before: int | None
    """For the next page; nil at the beginning."""
