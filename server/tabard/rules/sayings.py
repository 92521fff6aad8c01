"""What the rules say and draw, before it is cut down to what each reader may know."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from tabard.rules.secrets import Named, Number, Secret, Total
from tabard.rules.subjects import Subject
from tabard_protocol.cards import MarkKind, Tone
from tabard_protocol.model import Model
from tabard_protocol.phrases import Phrase


class Saying(Model):
    word: str
    values: "dict[str, Said | tuple[Said, ...]]"


Said = str | int | float | Named | Number | Total | Saying | Phrase
Saying.model_rebuild()


def say(word: str, /, **values: Said | Subject | Sequence[Said | Subject]) -> Saying:
    """One of the system's words, with the values for its `{placeholders}`.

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
    """One line of a card. If it names people, it goes only to those who see one of them."""

    text: Saying | str
    figures: Sequence[Number] = ()
    tone: Tone = "plain"
    secret: Secret = ()
    apart: bool = False


@dataclass(frozen=True, slots=True)
class Mark:
    """Something drawn on the map, for those who see the tokens at both its ends."""

    kind: MarkKind
    at: Subject | tuple[float, float]
    to: Subject | tuple[float, float] | None = None
    team: str | None = None
    """Gives it that team's colour."""
    text: Saying | None = None
    dashed: bool = False
    radius: float = 0
    angle: float = 0
    spread: float = 360
    secret: Secret = ()


@dataclass(frozen=True, slots=True)
class Chart:
    title: Saying
    series: Mapping[str, Sequence[Number | Total]]
    """By team: a point for before the first round, then one for each round."""


@dataclass(frozen=True, slots=True)
class Side:
    team: str
    value: Number | Total | None = None
    max: Number | Total | None = None
    notes: Sequence[Line] = ()


@dataclass(frozen=True, slots=True)
class Meter:
    """A level on an encounter's panel. If its label names people, it is for those who see one."""

    label: Saying
    value: Number
    max: Number
    team: str | None = None
    """Gives it that team's colour."""
    secret: Secret = ()
    """Of its being there at all."""


@dataclass(frozen=True, slots=True)
class Board:
    """What an encounter's panel and the map show of it."""

    sides: Sequence[Side] = ()
    notes: Mapping[str, Line] = field(default_factory=dict)
    """Beside combatants, by token id."""
    acting: Collection[str] = ()
    """In a phase without turns, the tokens that may still act."""
    marks: Sequence[Mark] = ()
    chart: Chart | None = None
    hint: Saying | None = None
    """In place of the word `phase.<key>.hint`."""
    meters: Sequence[Meter] = ()
