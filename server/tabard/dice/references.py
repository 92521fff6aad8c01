"""Resolves the `@key` references of a formula to numbers."""

import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property

from tabard.dice import limits
from tabard.dice.arithmetic import ExactNumber, int_if_whole
from tabard_protocol.refusals import Refusal

_MAX_DENOMINATOR = 10**12


def _normalize_key(key: str) -> str:
    return unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", key).casefold())


class PlaceholderValues(dict[str, float]):
    """A mapping in which every key is worth 1.

    A stored formula may name values that the sheet does not have yet.
    """

    def __contains__(self, key: object) -> bool:
        return True

    def __missing__(self, key: str) -> float:
        return 1


class ReferenceResolver:
    """Looks up references among a sheet's values, whatever their case."""

    def __init__(self, values: Mapping[str, int | float]) -> None:
        self._values = values

    @cached_property
    def _folded(self) -> Mapping[str, int | float]:
        return {_normalize_key(key): value for key, value in self._values.items()}

    def value(self, key: str) -> ExactNumber:
        """Return a key's value. The key as typed wins over one that differs by case or form."""
        value = self._values[key] if key in self._values else self._folded.get(_normalize_key(key))
        if value is None:
            raise Refusal("dice_unknown_key", name=key)
        # Negated so that NaN is refused too.
        if not abs(value) <= limits.MAX_MAGNITUDE:
            raise Refusal("dice_too_large", limit=limits.MAX_MAGNITUDE)
        # A sheet's 0.1 means a tenth, not the nearest binary fraction.
        return int_if_whole(Fraction(repr(float(value))).limit_denominator(_MAX_DENOMINATOR))
