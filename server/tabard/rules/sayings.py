"""The texts, marks and panels that the rules produce, before they are redacted for each reader."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from tabard.rules.secrets import Named, Number, Secret, Total
from tabard.rules.subjects import Subject
from tabard_protocol.cards import MarkKind, Tone
from tabard_protocol.model import Model
from tabard_protocol.phrases import Phrase


class Saying(Model):
    """One of the system's words with its values, which may hold secrets; `say` makes one."""

    word: str
    """The word's key."""
    values: "dict[str, Said | tuple[Said, ...]]"
    """The values for its placeholders, by name."""


Said = str | int | float | Named | Number | Total | Saying | Phrase
"""The types that a `Saying` can hold as a value."""
Saying.model_rebuild()


def say(word: str, /, **values: Said | Subject | Sequence[Said | Subject]) -> Saying:
    """Make a `Saying` from a word's key and the values for its `{placeholders}`.

    A string is shown as it is, to everyone: pass a subject rather than its name, and a `Number`
    rather than its value. A list is joined by commas and "and".
    """

    def stored(value: Said | Subject) -> Said:
        return value.named if isinstance(value, Subject) else value

    return Saying.model_construct(
        word=word,
        values={
            name: stored(value) if isinstance(value, Said | Subject) else tuple(map(stored, value))
            for name, value in values.items()
        },
    )


@dataclass(frozen=True, slots=True)
class Line:
    """One line of a card.

    If it names people, it goes only to those who see one of them.
    """

    text: Saying | str
    """What the line says."""
    figures: Sequence[Number] = ()
    """The labelled numbers that are shown with the text."""
    tone: Tone = "plain"
    """Whether it is shown as plain text, good news, bad news or a heading."""
    secret: Secret = ()
    """What a reader must know to get the line at all."""
    apart: bool = False
    """Whether it begins a new part of the card."""


@dataclass(frozen=True, slots=True)
class Mark:
    """A shape drawn on the map, for those who see the tokens at both its ends."""

    kind: MarkKind
    """Its shape, such as `"arrow"`, `"ring"` or `"cone"`."""
    at: Subject | tuple[float, float]
    """The token or point where it starts, or on which it is centred."""
    to: Subject | tuple[float, float] | None = None
    """The token or point where it ends, if it has two ends."""
    team: str | None = None
    """The id of the team whose colour it takes."""
    text: Saying | None = None
    """Its label."""
    dashed: bool = False
    """Whether its line is dashed."""
    radius: float = 0
    """The radius of a ring or a cone, in cells."""
    angle: float = 0
    """The direction of a cone, in degrees clockwise from the top of the map."""
    spread: float = 360
    """The width of a cone, in degrees."""
    secret: Secret = ()
    """What a reader must know to see it at all."""


@dataclass(frozen=True, slots=True)
class Chart:
    """A line chart, with a line for each team and a point for each round."""

    title: Saying
    """The chart's title."""
    series: Mapping[str, Sequence[Number | Total]]
    """The points by team id: the first is before the first round, then each round has one."""


@dataclass(frozen=True, slots=True)
class Side:
    """A team's summary on an encounter's panel."""

    team: str
    """The team's id."""
    value: Number | Total | None = None
    """The team's present strength, if it has one."""
    max: Number | Total | None = None
    """The strength against which `value` is shown."""
    notes: Sequence[Line] = ()
    """The lines that are shown with the team."""


@dataclass(frozen=True, slots=True)
class Meter:
    """A level that is shown as a bar on an encounter's panel."""

    label: Saying
    """Its label; if that names people, only readers who see one of them get the meter."""
    value: Number
    """Its present level."""
    max: Number
    """Its full level."""
    team: str | None = None
    """The id of the team whose colour it takes."""
    secret: Secret = ()
    """What a reader must know to see it at all."""


@dataclass(frozen=True, slots=True)
class Board:
    """What an encounter's panel and the map show of the encounter."""

    sides: Sequence[Side] = ()
    """The teams' summaries."""
    notes: Mapping[str, Line] = field(default_factory=dict)
    """The lines that are shown beside fighters, by token id."""
    acting: Collection[str] = ()
    """The ids of the tokens that may still act, in a phase without turns."""
    marks: Sequence[Mark] = ()
    """The marks that are drawn on the map."""
    chart: Chart | None = None
    """The panel's chart, if any."""
    hint: Saying | None = None
    """The help to show in place of the word `phase.<key>.hint`."""
    meters: Sequence[Meter] = ()
    """The panel's meters."""
