"""What a battle remembers. Units are known by their tokens' ids, and sides by their teams'."""

from typing import Literal

from pydantic import Field

from tabard.rules import Form, Model, Total, forms
from tabard.systems.etoiles.characteristics import Characteristic
from tabard.systems.etoiles.resolution import Difficulty

_OFFERED = ("offered", (True,))


class BattleSetup(Form):
    """The form that names the two commanders, and says whether strengths are shown."""

    first_commander: str | None = forms.actor("character", optional=False)
    second_commander: str | None = forms.actor("character", optional=False)
    show_strength: bool = forms.switch(True)


class BattleSide(Model):
    """One side of a battle: its team and its commander."""

    team: str
    commander: str


class Order(Model):
    """A unit's order for the round: attack a unit, move to a point, or hold."""

    kind: Literal["attack", "move", "hold"]
    target: str | None = None
    goal: tuple[float, float] | None = None


HOLD = Order(kind="hold")


class Duel(Model):
    """A duel between the leaders of two engaged units."""

    units: tuple[str, str]
    leaders: tuple[str, str]
    settled: bool = False
    winner: str | None = None
    """The unit whose leader won."""


class Mission(Form):
    """A commando action, as the GM describes it."""

    offered: bool = forms.switch(True)
    task: str = forms.line(when=_OFFERED)
    characteristic: Characteristic = forms.choice("agility", "field", when=_OFFERED)
    difficulty: Difficulty = forms.choice("normal", when=_OFFERED)
    skilled: bool = forms.switch(when=_OFFERED)
    lasting_bonus: int = forms.integer(0, 0, 20, when=_OFFERED)
    """The bonus that a success earns until the end, in place of the round's, if it is not 0."""


class Modifier(Model):
    """A modifier for a side or for some units: the GM's, or a commando's lasting reward."""

    value: int
    reason: str
    lasting: bool
    team: str | None = None
    units: tuple[str, ...] = ()


class Round(Model):
    """What has been ordered and done in a round.

    It is kept until the next tactics roll, so that the map still shows what happened.
    """

    initiative: str | None = None
    orders: dict[str, Order] = Field(default_factory=dict)
    committed: tuple[str, ...] = ()
    marched: bool = False
    moved: bool = False
    duels: tuple[Duel, ...] = ()
    asked: tuple[str, ...] = ()
    """The PCs who have been offered their commando action."""
    exploits: tuple[str, ...] = ()
    """The sides of the commandos who succeeded, once for each commando."""
    setbacks: tuple[str, ...] = ()
    """The sides of the commandos who failed, once for each commando."""
    losses: dict[str, int] = Field(default_factory=dict)


class BattleState(Model):
    """All that a battle's encounter remembers."""

    camps: tuple[BattleSide, ...] = ()
    round: Round = Round()
    modifiers: tuple[Modifier, ...] = ()
    missions: dict[str, Mission] = Field(default_factory=dict)
    """The commando missions, by the PC's actor."""
    strengths: tuple[dict[str, Total], ...] = ()
    """Each side's strength before the first round, then after each."""
    extension: int = 0
    quiet: int = 0
    """The number of rounds in a row without a move or a loss."""


class Enrolment(Model):
    """What each unit remembers: whether the battle has taken it in."""

    enrolled: bool = False
