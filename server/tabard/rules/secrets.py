"""Numbers and names that carry who may know them, so that no rule has to check.

Whatever is worked out from a `Number` is as secret as all that went into it.
"""

from collections.abc import Callable, Iterable
from math import inf
from operator import add, sub

from tabard_protocol.model import Model
from tabard_protocol.phrases import Phrase, Text
from tabard_protocol.refusals import Refusal
from tabard_protocol.rolls import Roll

Secret = tuple[str, ...]
"""All that a reader must be allowed to know: empty for what is public, and joined with `+`."""

GM_ONLY: Secret = ("gm",)
"""The secret of what only GMs may know."""
MENTION_KEY = "<named>"
"""The key of a phrase that holds a `Named`."""


def team_secret(team: str) -> Secret:
    """Return the secret of what only this team and the GMs may know."""
    return (f"team {team}",)


def sheet_secret(actor: str) -> Secret:
    return (f"sheet {actor}",)


def bars_secret(actor: str, token: str | None) -> Secret:
    return (f"bars {actor} {token}",) if token else sheet_secret(actor)


class Named(Model):
    """A reference to a subject, which only readers who see that subject get as a name."""

    name: str
    """The subject's true name."""
    actor: str
    """The id of its actor."""
    token: str | None
    """The id of its token, if it has one."""


class Number(Model):
    """An integer with its secret, which stays with the results of `+`, `-` and `map`."""

    value: int
    """The integer itself."""
    secret: Secret = ()
    """What a reader must know to get its value rather than "?"."""
    key: str = ""
    """The key by which the GM overrides it."""
    label: Text = ""
    """Its label in a form or on a card."""
    signed: bool = False
    """Whether it is shown with its sign, as a modifier is."""
    overridden: bool = False
    """Whether the GM has typed its value."""
    roll: Roll | None = None
    """The roll that gave it, if any."""

    def __add__(self, other: "Number | int") -> "Number":
        return combine(add, self, other)

    __radd__ = __add__

    def __sub__(self, other: "Number | int") -> "Number":
        return combine(sub, self, other)

    def __rsub__(self, other: int) -> "Number":
        return self.map(lambda value: other - value)

    @property
    def faces(self) -> list[int]:
        """The faces of its roll's dice, in rolling order."""
        return [face for term in self.roll.terms for face in term.faces] if self.roll else []

    def map(self, function: Callable[[int], int]) -> "Number":
        """Apply a function to its value, and return a number that is as secret."""
        return combine(function, self)

    def within(self, low: float, high: float = inf) -> "Number":
        """Return this figure, but refuse the command if the GM has set it outside the range."""
        field = f"overrides.{self.key}"
        if self.overridden and self.value < low:
            raise Refusal("argument_too_small", field=field, limit=low)
        if self.overridden and self.value > high:
            raise Refusal("argument_too_large", field=field, limit=high)
        return self

    def called(self, key: str, *, signed: bool = False) -> "Number":
        """Return a copy labelled by the word `figure.<key>`, to stand among a line's figures."""
        label = Phrase(key=f"figure.{key}", values={})
        return self.model_copy(update={"key": key, "label": label, "signed": signed})


def figure(key: str, value: int, *, signed: bool = False) -> Number:
    """Make a number that is no secret, labelled by the word `figure.<key>`."""
    return Number(value=value).called(key, signed=signed)


def combine(function: Callable[..., int], *operands: Number | int) -> Number:
    """Apply a function to the operands' values, and return a number with all their secrets."""
    numbers = [term if isinstance(term, Number) else Number(value=term) for term in operands]
    secret = tuple(dict.fromkeys(part for number in numbers for part in number.secret))
    return Number(value=function(*(number.value for number in numbers)), secret=secret)


def summed(terms: Iterable[Number]) -> Number:
    """Add numbers up, and return a number with all their secrets."""
    return combine(lambda *values: sum(values), *terms)


class Total(Model):
    """A sum to which only the tokens that the reader sees contribute."""

    shares: tuple[tuple[str, Number], ...]
    """Each term with its token's id; a term whose id is empty always counts."""


def total(shares: Iterable[tuple[str, Number]]) -> Total:
    """Make a `Total` from pairs of a token's id and that token's number."""
    return Total(shares=tuple(shares))
