"""What the rules show: cards in the chat, marks on the map, and charts."""

from typing import Literal

from tabard_protocol.model import Model
from tabard_protocol.phrases import Text
from tabard_protocol.rolls import Roll

Tone = Literal["plain", "good", "bad", "heading"]
MarkKind = Literal["arrow", "route", "clash", "shot", "miss", "ring", "cone", "label"]


class Figure(Model):
    """One number of a test, with its reason."""

    key: str
    """Its name among the figures of its test, by which a GM can override it."""
    label: Text
    value: int | None
    """The number, or nil if the reader may not know it."""
    signed: bool
    """Whether it is a modifier, shown with its sign."""
    overridden: bool
    """Whether a GM put it in place of the rules' own."""
    roll: Roll | None
    """The roll that gave it, if any."""


class CardLine(Model):
    """One line of a card, with the numbers behind it."""

    text: Text
    tone: Tone
    """How it is styled: as good or bad news, as a heading, or plainly."""
    apart: bool
    """Whether it begins a new part of the card."""
    figures: tuple[Figure, ...]


class Anchor(Model):
    """A place in cells, or else a token."""

    x: float | None
    y: float | None
    token: str | None
    """The id of the token that it follows."""


class MarkView(Model):
    """A shape that the rules draw on the map, such as an arrow, a ring or a label."""

    kind: MarkKind
    at: Anchor
    """Where it stands, or starts."""
    to: Anchor | None
    """Where it ends, for a mark that joins two places."""
    colour: str
    text: Text | None
    dashed: bool
    radius: float
    """The radius of a ring or a cone, in cells."""
    angle: float
    """Where a cone points, in degrees clockwise from up."""
    spread: float
    """A cone's angle, in degrees."""


class MeterView(Model):
    """A level that an encounter wears down. A number is nil if the reader may not know it."""

    label: Text
    value: int | None
    max: int | None
    colour: str


class SeriesView(Model):
    """One line of a chart."""

    label: Text
    colour: str
    points: tuple[int | None, ...]
    """Its value before the first round, then after each. Nil is one that the reader may not
    know."""


class ChartView(Model):
    """A chart of how an encounter has gone, round by round."""

    title: Text
    series: tuple[SeriesView, ...]


class Card(Model):
    """A chat message in which the rules tell what happened, and with which numbers."""

    title: Text
    lines: tuple[CardLine, ...]
    chart: ChartView | None
    marks: tuple[MarkView, ...]
    """The marks shown on the map for a moment, when the card arrives."""


class Objection(Model):
    """Why an action would be refused."""

    code: str
    """The refusal's code."""
    message: str
    """The refusal as an English sentence."""
    values: dict[str, str | int | float]
    """The values with which a client words the refusal."""


class Preview(Model):
    """What an action or an answer would involve. Nothing has been rolled."""

    figures: tuple[Figure, ...]
    dice: dict[str, str]
    """The formula of each figure that is still to be rolled, by its key, or "?"."""
    chance: tuple[int, int] | None
    """The exact chance of success, as a numerator and a denominator."""
    veiled: bool
    """Whether there is a chance, but it depends on something that the asker may not know."""
    marks: tuple[MarkView, ...]
    """What to draw on the map meanwhile."""
    score: int | None = None
    """What the roll is made with, if the rules say so and the asker may know it."""


class ClockPreview(Model):
    """What advancing the clock would do, as far as that can be known without dice."""

    cards: tuple[Card, ...]
    victims: tuple[str, ...]
    """The names of those whom it would kill or put out of action."""


class Offer(Model):
    """An action that the rules propose, with its preview or the reason why it would be refused."""

    action: str
    """The action's key."""
    item: str | None
    """The id of the sheet's line that it uses, if any."""
    item_name: str | None
    preview: Preview | None
    objection: Objection | None
