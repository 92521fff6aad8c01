"""Reads a typed `+3`, `-3`, `12` or `=-3`, and applies it to a token's bar."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field

from tabard.table.command_arguments import Angle
from tabard.table.tokens import Bar
from tabard_protocol.model import Colour, Id, Input, Name
from tabard_protocol.refusals import Refusal

MAX_AMOUNT = 1e9
MAX_TYPED_LENGTH = 40

_AMOUNT_PATTERN = re.compile(r"(?P<sets>=?)(?P<sign>[-+]?)(?P<digits>[0-9]+[.,]?[0-9]*|[.,][0-9]+)")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_SPACES = re.compile(r"(?<![0-9])\s+|\s+(?![0-9])|\s(?=[0-9]{3}(?![0-9]))")
_DASHES = str.maketrans("−–", "--")

_Arc = Annotated[list[Angle], Field(min_length=2, max_length=2)]


@dataclass(frozen=True, slots=True)
class TypedAmount:
    """A number typed into a bar. A sign makes it a change, unless `=` comes first."""

    amount: float
    is_change: bool

    @classmethod
    def parse(cls, text: str) -> Self:
        found = len(text) <= MAX_TYPED_LENGTH and _AMOUNT_PATTERN.fullmatch(
            _SPACES.sub("", text).translate(_DASHES)
        )
        if not found or _THOUSANDS_OR_DECIMALS.fullmatch(found["digits"]):
            raise Refusal("bar_unreadable", text=text[:MAX_TYPED_LENGTH])
        amount = float(found["sign"] + found["digits"].replace(",", "."))
        return cls(amount, bool(found["sign"]) and not found["sets"])

    def apply_to(self, value: float, low: float, high: float) -> int | float:
        """Return the new value. A change stops at `low` or `high`, or goes no further past."""
        result = self.amount
        if self.is_change:
            result = min(max(value + self.amount, min(low, value)), max(high, value))
        result = round(result, 6)
        return int(result) if result % 1 == 0 else result


class BarInput(Input):
    """A bar to give to a token, such as its health."""

    label: Name
    value: float | str | None = None
    """Its value. In a bar that no sheet gives, a string is read as by `bar.adjust`. Nil keeps the
    present value, or fills a new bar."""
    max: Annotated[float, Field(ge=0, le=MAX_AMOUNT)]
    """Its maximum. With 0, it is a counter that has no ceiling."""
    colour: Colour = "#5fbf77"
    word: Id | None = None
    """A key of the system's `words`, to show in place of `label`."""
    arcs: Annotated[list[_Arc], Field(max_length=4)] = Field(default_factory=list)
    """Arcs that draw it around the token: each one's middle, from the facing, and its spread, in
    degrees."""


def apply_typed_amount(bar: Bar, text: str) -> Bar:
    """Return a token's own bar with a typed amount applied.

    A bar whose maximum is 0 is a counter, with no ceiling.
    """
    value = TypedAmount.parse(text).apply_to(bar.value, -MAX_AMOUNT, bar.max or MAX_AMOUNT)
    return _with_value(bar, value, "value")


def resolve_bars(given: Sequence[BarInput], present: Sequence[Bar]) -> list[Bar]:
    """Return the bars that replace a token's own. A value stays within a maximum that changes."""
    labels, bars = {new.label for new in given}, []
    for index, new in enumerate(given):
        in_place = present[index : index + 1]
        same_label = (old for old in (*in_place, *present) if old.label == new.label)
        renamed = (old for old in in_place if old.label not in labels)
        old = next(same_label, None) or next(renamed, None)
        bars.append(_resolve_bar(new, old, f"bars.{index}.value"))
    return bars


def _resolve_bar(new: BarInput, old: Bar | None, field: str) -> Bar:
    bar = Bar.model_validate(new.model_dump() | {"value": old.value if old else new.max})
    if isinstance(new.value, str):
        # What a change does to a field of a sheet is for its rule system to say.
        if old and old.word:
            raise Refusal("argument_type", field=field, expected="number")
        bar = apply_typed_amount(bar, new.value)
    elif new.value is not None:
        bar = _with_value(bar, new.value, field)
    # The bars that a sheet gives keep their own maximum, whatever is sent.
    if old and not old.word and bar.value == old.value and 0 < bar.max != old.max:
        return _with_value(bar, min(bar.value, bar.max), field)
    return bar


def _with_value(bar: Bar, value: float, field: str) -> Bar:
    if value > MAX_AMOUNT:
        raise Refusal("argument_too_large", field=field, limit=int(MAX_AMOUNT))
    if value < -MAX_AMOUNT:
        raise Refusal("argument_too_small", field=field, limit=-int(MAX_AMOUNT))
    return bar.model_copy(update={"value": float(value)})
