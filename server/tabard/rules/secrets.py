"""Numbers and names that remember who may know them, so that no rule has to.

Whatever is worked out from a `Number` is as secret as all that went into it.
"""

from collections.abc import Callable, Iterable
from math import inf

from tabard_protocol.model import Model
from tabard_protocol.phrases import Phrase, Text
from tabard_protocol.refusals import Refusal
from tabard_protocol.rolls import Roll

Secret = tuple[str, ...]
"""All that one must be allowed to read. Empty for what is public; `+` joins two."""

GM_ONLY: Secret = ("gm",)
MENTION_KEY = "<named>"
"""The key of a phrase that holds a `Named`."""


def team_secret(team: str) -> Secret:
    return (f"team {team}",)


def sheet_secret(actor: str) -> Secret:
    return (f"sheet {actor}",)


def bars_secret(actor: str, token: str | None) -> Secret:
    return (f"bars {actor} {token}",) if token else sheet_secret(actor)


class Named(Model):
    """Someone whom only those who see them can name."""

    name: str
    actor: str
    token: str | None


class Number(Model):
    value: int
    secret: Secret = ()
    key: str = ""
    label: Text = ""
    signed: bool = False
    overridden: bool = False
    roll: Roll | None = None

    def __add__(self, other: "Number | int") -> "Number":
        return combine(lambda a, b: a + b, self, other)

    __radd__ = __add__

    def __sub__(self, other: "Number | int") -> "Number":
        return combine(lambda a, b: a - b, self, other)

    def __rsub__(self, other: int) -> "Number":
        return self.map(lambda value: other - value)

    @property
    def faces(self) -> list[int]:
        """Of its roll, in rolling order."""
        return [face for term in self.roll.terms for face in term.faces] if self.roll else []

    def map(self, function: Callable[[int], int]) -> "Number":
        return combine(function, self)

    def within(self, low: float, high: float = inf) -> "Number":
        """Of a figure from `act.number`: refuses it if the GM has set it out of this range."""
        field = f"overrides.{self.key}"
        if self.overridden and self.value < low:
            raise Refusal("argument_too_small", field=field, limit=low)
        if self.overridden and self.value > high:
            raise Refusal("argument_too_large", field=field, limit=high)
        return self

    def called(self, key: str, *, signed: bool = False) -> "Number":
        """Labelled by the word `figure.<key>`, to stand among a line's figures."""
        label = Phrase(key=f"figure.{key}", values={})
        return self.model_copy(update={"key": key, "label": label, "signed": signed})


def combine(function: Callable[..., int], *operands: Number | int) -> Number:
    numbers = [term if isinstance(term, Number) else Number(value=term) for term in operands]
    secret = tuple(dict.fromkeys(part for number in numbers for part in number.secret))
    return Number(value=function(*(number.value for number in numbers)), secret=secret)


def summed(terms: Iterable[Number]) -> Number:
    return combine(lambda *values: sum(values), *terms)


class Total(Model):
    """A sum to which only the tokens that the reader sees contribute."""

    shares: tuple[tuple[str, Number], ...]
    """Each with its token's id. One whose id is empty always counts."""


def total(shares: Iterable[tuple[str, Number]]) -> Total:
    return Total(shares=tuple(shares))
