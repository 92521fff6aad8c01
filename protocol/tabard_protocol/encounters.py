"""Encounters, those who take part in them, and the questions that rules ask."""

from tabard_protocol.cards import ChartView, MarkView, MeterView
from tabard_protocol.model import Model
from tabard_protocol.phrases import Scalar, Text
from tabard_protocol.systems import FieldView


class SideView(Model):
    team: str
    value: int | None
    max: int | None
    notes: tuple[Text, ...]


class EncounterView(Model):
    id: str
    scene: str
    kind: str
    order: int
    round: int
    """0 until it begins."""
    phase: str | None
    ended: bool
    outcome: Text | None
    turn: int | None
    """What `encounter.next` must be given; nil for those who may not send it now."""
    next: Text | None
    """What that command would do."""
    hint: Text | None
    values: dict[str, Scalar]
    """How it was set up; for GMs only."""
    sides: tuple[SideView, ...]
    marks: tuple[MarkView, ...]
    chart: ChartView | None
    meters: tuple[MeterView, ...] = ()


class CombatantView(Model):
    id: str
    encounter: str
    token: str
    place: int
    """In the order of those that the reader sees."""
    initiative: float | None
    group: str | None
    team: str
    hidden: bool
    out: bool
    current: bool
    mine: bool
    """Whether the reader may act for it."""
    note: Text | None


class PromptView(Model):
    id: str
    order: int
    encounter: str | None
    title: Text
    name: Text | None
    """Who is asked; nil for a question to the GM."""
    token: str | None
    actor: str | None
    seat: str | None
    answered: bool
    """A secret answer waits for the others."""
    deadline: int | None
    """Milliseconds since 1970, UTC."""
    mine: bool
    """Whether the reader may answer. If not, the rest is empty."""
    text: Text | None
    action: Text | None
    fields: tuple[FieldView, ...]
    referred: bool
    """A player has chosen, and the GM is to roll."""
    declinable: bool
    """It is a player's action, which the GM may turn down."""
