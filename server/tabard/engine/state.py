"""A world at one point of its log: an immutable value, cheap to keep and to derive from."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, TypeAlias, TypeVar

from pydantic import ConfigDict
from rpds import HashTrieMap

from tabard.engine.chat_messages import MessageFeed
from tabard_protocol.model import Model
from tabard_protocol.stored_text import Key, RefersTo


class Record(Model):
    """A stored thing. Limits belong on commands' arguments: tightening one here would stop old
    logs from folding. For the same reason a field added later needs a default.
    """

    model_config = ConfigDict(allow_inf_nan=False)

    collection: ClassVar[str]
    kept_on_rewind: ClassVar[bool] = False
    """Its records are no part of the game, so a rewind leaves those for which `survives_rewind`."""
    personal: ClassVar[bool] = False
    """Only its own seat hears of it: not even a GM's history lists its changes."""
    incidental: ClassVar[bool] = False
    """Reactions change it beside any command, so it has no say in whether an entry is personal."""
    triggers_rules: ClassVar[bool] = True
    """False spares the rule system a look at entries that change only such records."""
    max_records: ClassVar[int] = 50_000
    """How many a world may hold."""
    atomic_fields: ClassVar[frozenset[str]] = frozenset()
    """Fields that are one fact, which an undo restores whole or not at all."""

    id: Key
    """The record's id."""

    @property
    def survives_rewind(self) -> bool:
        return self.kept_on_rewind

    def references(self) -> Iterator[tuple[str, str, str | None]]:
        """Give each field that names another record, with that record's collection and id."""
        for name, collection in _reference_fields(type(self)):
            yield name, collection, getattr(self, name)

    def default_record(self) -> "Record | None":
        """What its absence stands for, if it is stored only once changed."""
        return None


@cache
def _reference_fields(record_type: type[Record]) -> list[tuple[str, str]]:
    return [
        (name, mark.collection)
        for name, info in record_type.model_fields.items()
        for mark in info.metadata
        if isinstance(mark, RefersTo)
    ]


R = TypeVar("R", bound=Record)
Records: TypeAlias = "HashTrieMap[str, Record]"
NO_RECORDS: Records = HashTrieMap()


@dataclass(frozen=True, slots=True)
class State:
    seq: int = 0
    collections: Mapping[str, Records] = field(default_factory=dict)
    """They are few, and a dict is quicker to read than a persistent map. It is never altered."""
    feed: MessageFeed = field(default_factory=MessageFeed)
    time: int = 0
    """Of the last entry."""
    memos: dict[object, tuple[Any, ...]] = field(default_factory=dict, compare=False, repr=False)
    """For `memos.of_collection`. Shared with the states that follow, and no part of its value."""

    def with_collections(self, collections: Mapping[str, Records]) -> "State":
        """With these in place of its own of the same names."""
        return State(
            self.seq, {**self.collections, **collections}, self.feed, self.time, self.memos
        )

    def records(self, collection: str) -> Records:
        return self.collections.get(collection, NO_RECORDS)

    def get(self, kind: type[R], id: str) -> R | None:
        return self.collections.get(kind.collection, NO_RECORDS).get(id)  # type: ignore[return-value]

    def all(self, kind: type[R]) -> Iterable[R]:
        """In no particular order: sort where the order could be seen."""
        records = self.collections.get(kind.collection)
        return records.values() if records else ()  # type: ignore[return-value]
