"""Remembering what is worked out from a collection, which is too large to hash or compare."""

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
    """A cache's key by identity. It keeps its value alive, so that no other can take its place."""

    value: K

    def __eq__(self, other: object) -> bool:
        return isinstance(other, IdentityKey) and other.value is self.value

    def __hash__(self) -> int:
        return id(self.value)


def memoize_by_identity(work: Callable[[K], V]) -> Callable[[K], V]:
    cached = lru_cache(maxsize=64)(lambda same: work(same.value))
    return lambda value: cached(IdentityKey(value))


def memoize_by_collection(
    kind: type[R],
    work: Callable[[Iterable[R]], V],
    mend: Callable[[V, R, R], V] | None = None,
) -> Callable[[State], V]:
    """It is kept with the world's states, so that many worlds do not push out each other's.

    `mend` gives the value after one record was replaced by another, without reading the rest.
    """

    def recall(state: State) -> V:
        records, kept = state.records(kind.collection), state.memos.get(work, ())
        for source, value in kept:
            if source is records:
                return cast(V, value)
        before, after, id = state.memos.get(kind.collection, (None, None, None))
        former = [value for source, value in kept if source is before and after is records]
        made = mend(former[0], before[id], after[id]) if mend and former else work(state.all(kind))
        state.memos[work] = (records, made), *kept[: _MAX_CACHED_VERSIONS - 1]
        return made

    return recall


def note_replacement(
    state: State, collection: str, before: Records, after: Records, id: str
) -> None:
    """That `after` is `before` with one record replaced. Only the latest is kept."""
    state.memos[collection] = before, after, id
