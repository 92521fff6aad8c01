"""The syntax tree of a formula. Each node keeps where it was typed, for cards and refusals."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from tabard.dice.arithmetic import ExactNumber

SpecialDie = Literal["fate", "coin"]
SPECIAL_FACES: dict[SpecialDie, tuple[int, int]] = {"fate": (-1, 1), "coin": (0, 1)}


@dataclass(frozen=True)
class SourceSpan:
    """A stretch of a formula's text."""

    source: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]


@dataclass(frozen=True)
class NumberNode:
    """A typed number, or the value of a reference."""

    span: SourceSpan
    value: ExactNumber


@dataclass(frozen=True)
class SignedNode:
    """An operand behind one or more `+` or `-` signs."""

    span: SourceSpan
    signs: str
    operand: Node

    @property
    def negative(self) -> bool:
        return self.signs.count("-") % 2 == 1


@dataclass(frozen=True)
class ChainNode:
    """Operations of one precedence. Flat, so that a long sum costs no recursion."""

    span: SourceSpan
    first: Node
    steps: tuple[tuple[str, Node], ...]


@dataclass(frozen=True)
class GroupNode:
    """An expression in parentheses."""

    span: SourceSpan
    inner: Node


@dataclass(frozen=True)
class CallNode:
    """A call of a function such as `floor` or `max`."""

    span: SourceSpan
    name: str
    arguments: tuple[Node, ...]


@dataclass(frozen=True)
class LabelledNode:
    """An operand with a label in brackets, as in `5[Strength]`."""

    span: SourceSpan
    inner: Node
    label: str


@dataclass(frozen=True)
class DiceModifier:
    """What follows dice or a pool to change their result, such as `kh2` or `x>=5`."""

    span: SourceSpan
    name: str
    """The long spelling: `kh` for `k`, `dl` for `d`, `x` for `!`."""
    comparison: str
    operand: Node | None
    cap: int | None
    """The most dice that a reroll or an explosion adds: the 2 of `x2>=5`."""


@dataclass(frozen=True)
class ThrowNode:
    """A throw of like dice, `NdF`, and its modifiers."""

    span: SourceSpan
    count: Node
    sides: Node | SpecialDie
    modifiers: tuple[DiceModifier, ...]


@dataclass(frozen=True)
class DigitDiceNode:
    """`d66` or `d666`: six-sided dice, each read as one digit of the total."""

    span: SourceSpan
    digits: int


@dataclass(frozen=True)
class PoolNode:
    """Formulas in braces whose totals are modified like dice, as in `{1d20, 10}kh`."""

    span: SourceSpan
    members: tuple[Node, ...]
    closing: SourceSpan
    """The `}` and the modifiers after it."""
    modifiers: tuple[DiceModifier, ...]


Node = (
    NumberNode
    | SignedNode
    | ChainNode
    | GroupNode
    | CallNode
    | LabelledNode
    | ThrowNode
    | DigitDiceNode
    | PoolNode
)
