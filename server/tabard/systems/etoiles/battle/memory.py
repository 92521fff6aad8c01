"""What a battle remembers. Units are known by their tokens' ids, and sides by their teams'."""

from typing import Literal

from pydantic import Field

from tabard.rules import Form, Model, Total, forms
from tabard.systems.etoiles.characteristics import Characteristic
from tabard.systems.etoiles.trials import Difficulty


class Setup(Form):
    first_commander: str | None = forms.actor("character", optional=False)
    second_commander: str | None = forms.actor("character", optional=False)
    show_strength: bool = forms.switch(True)


class Camp(Model):
    team: str
    commander: str


class Order(Model):
    kind: Literal["attack", "move", "hold"]
    target: str | None = None
    goal: tuple[float, float] | None = None


HOLD = Order(kind="hold")


class Duel(Model):
    units: tuple[str, str]
    leaders: tuple[str, str]
    settled: bool = False
    winner: str | None = None
    """The unit whose leader won."""


class Mission(Form):
    """A commando action, as the GM describes it."""

    offered: bool = forms.switch(True)
    task: str = forms.line(when=("offered", (True,)))
    characteristic: Characteristic = forms.choice("agility", "field", when=("offered", (True,)))
    difficulty: Difficulty = forms.choice("normal", when=("offered", (True,)))
    skilled: bool = forms.switch(when=("offered", (True,)))
    lasting_bonus: int = forms.integer(0, 0, 20, when=("offered", (True,)))
    """If it is not 0, a success earns this until the end in place of the round's bonus."""


class Modifier(Model):
    """One of the GM's, or a commando's lasting reward: for a side, or for some units."""

    value: int
    reason: str
    lasting: bool
    team: str | None = None
    units: tuple[str, ...] = ()


class Round(Model):
    """It is kept until the next tactics roll, so that the map still shows what happened."""

    initiative: str | None = None
    orders: dict[str, Order] = Field(default_factory=dict)
    committed: tuple[str, ...] = ()
    marched: bool = False
    moved: bool = False
    duels: tuple[Duel, ...] = ()
    asked: tuple[str, ...] = ()
    """The PCs who have been offered their commando action."""
    exploits: tuple[str, ...] = ()
    setbacks: tuple[str, ...] = ()
    """A side, once for each of its commandos who failed; `exploits` has those who succeeded."""
    losses: dict[str, int] = Field(default_factory=dict)


class Battle(Model):
    camps: tuple[Camp, ...] = ()
    round: Round = Round()
    modifiers: tuple[Modifier, ...] = ()
    missions: dict[str, Mission] = Field(default_factory=dict)
    """By PC."""
    strengths: tuple[dict[str, Total], ...] = ()
    """By side: before the first round, then after each."""
    extension: int = 0
    quiet: int = 0
    """Rounds in a row without a move or a loss."""


class Enrolment(Model):
    """Kept with each unit."""

    enrolled: bool = False
