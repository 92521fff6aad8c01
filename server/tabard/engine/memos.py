"""Remembering what is worked out from a collection, which is too large to hash or compare."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


@dataclass(frozen=True, slots=True)
class Same(Generic[K]):
    """A cache's key by identity. It keeps its value alive, so that no other can take its place."""

    value: K

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.value is self.value

    def __hash__(self) -> int:
        return id(self.value)


def by_identity(work: Callable[[K], V]) -> Callable[[K], V]:
    cached = lru_cache(maxsize=64)(lambda same: work(same.value))
    return lambda value: cached(Same(value))
