"""Caches values computed from a collection, which is too large to hash or compare."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar, cast

from tabard.engine.state import R, Records, State

K = TypeVar("K")
V = TypeVar("V")
_MAX_CACHED_VERSIONS = 4


@dataclass(frozen=True, slots=True)
class IdentityKey(Generic[K]):
    """A cache key that compares by identity. It keeps its value alive, so no `id()` is reused."""

    value: K

    def __eq__(self, other: object) -> bool:
        return isinstance(other, IdentityKey) and other.value is self.value

    def __hash__(self) -> int:
        return id(self.value)


def memoize_by_identity(compute: Callable[[K], V]) -> Callable[[K], V]:
    cached = lru_cache(maxsize=64)(lambda key: compute(key.value))
    return lambda value: cached(IdentityKey(value))


def memoize_by_collection(
    record_type: type[R],
    compute: Callable[[Iterable[R]], V],
    update: Callable[[V, R, R], V] | None = None,
) -> Callable[[State], V]:
    """Cache `compute` over a collection's records until the collection changes.

    The cache is kept with the world's states, so that many worlds do not evict each other's.
    `update` gives the value after one record was replaced by another, without reading the rest.
    """

    def recall(state: State) -> V:
        records, versions = state.records(record_type.collection), state.memos.get(compute, ())
        for source, value in versions:
            if source is records:
                return cast(V, value)
        before, after, id = state.memos.get(record_type.collection, (None, None, None))
        former = [value for source, value in versions if source is before and after is records]
        computed = (
            update(former[0], before[id], after[id])
            if update and former
            else compute(state.all(record_type))
        )
        state.memos[compute] = (records, computed), *versions[: _MAX_CACHED_VERSIONS - 1]
        return computed

    return recall


def note_replacement(
    state: State, collection: str, before: Records, after: Records, id: str
) -> None:
    """Note that `after` is `before` with one record replaced. Only the latest note is kept."""
    state.memos[collection] = before, after, id
