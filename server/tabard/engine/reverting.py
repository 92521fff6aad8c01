"""Going back without inverse commands: two states say what to restore."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from tabard.engine.drafts import Draft
from tabard.engine.entries import Change, Entry, TouchedKeys
from tabard.engine.state import Record, State
from tabard_protocol.model import Plain

UNDONE, REDONE, REWOUND = "history.undone", "history.redone", "history.rewound"
"""The events that begin an undo, a redo and a rewind."""

RecordKey = tuple[str, str]
"""A collection and an id."""
FieldPath = tuple[str, ...]
"""A field, then the names that lead to one fact inside it."""
DerivedFields = Callable[[Record], Collection[str]]
"""The fields of a record that will be worked out again, so that no change of theirs conflicts."""

_ABSENT: Any = object()


class UndoConflict(Exception):
    """Something that would be restored has changed since."""

    def __init__(self, key: RecordKey, *paths: FieldPath) -> None:
        super().__init__(key, *paths)
        self.key, self.paths = key, paths

    def __eq__(self, other: object) -> bool:
        return isinstance(other, UndoConflict) and other.args == self.args

    def __hash__(self) -> int:
        return hash(self.args)

    def is_caused_by(self, change: Change) -> bool:
        collection, id, before, after = change
        whole = before is None or after is None
        differs = any(_value_at(before, path) != _value_at(after, path) for path in self.paths)
        return (collection, id) == self.key and (whole or differs)


def differing_keys(one: State, other: State) -> TouchedKeys:
    """The records that are not the same in both."""
    found: set[RecordKey] = set()
    for name in {*one.collections, *other.collections}:
        old, new = one.records(name), other.records(name)
        if old is not new:
            pairs = ((id, old.get(id), new.get(id)) for id in {*old, *new})
            found.update((name, id) for id, a, b in pairs if a is not b and a != b)
    return frozenset(found)


def keys_changed_by(entry: Entry, before: State, after: State) -> TouchedKeys:
    """What the entry touched, or more if `before` is not the state just before it."""
    return entry.touched if before.seq == entry.seq - 1 else differing_keys(before, after)


def rewind(draft: Draft, then: State) -> None:
    for key in sorted(differing_keys(draft.state, then)):
        present, wanted = find_record(draft.state, key), find_record(then, key)
        if not any(record and record.survives_rewind for record in (present, wanted)):
            _replace_record(draft, present, wanted)


def undo(
    draft: Draft, before: State, after: State, keys: Iterable[RecordKey], loose: DerivedFields
) -> None:
    """Take back what lies between `before` and `after`, and keep all that has come since."""
    for key in sorted(keys):
        old, new, present = (find_record(state, key) for state in (before, after, draft.state))
        if old != new:
            _replace_record(draft, present, _revert_record(key, old, new, present, loose))


def find_record(state: State, key: RecordKey) -> Record | None:
    return state.records(key[0]).get(key[1])


def _replace_record(draft: Draft, present: Record | None, wanted: Record | None) -> None:
    if present and wanted:
        draft.update(present, **vars(wanted))
    elif wanted:
        draft.create(wanted)
    elif present:
        draft.delete(present)


def _revert_record(
    key: RecordKey,
    old: Record | None,
    new: Record | None,
    present: Record | None,
    loose: DerivedFields,
) -> Record | None:
    if new is None and present is None:
        return old
    if new is None or present is None:
        raise UndoConflict(key)
    made, found, free = new.plain(), present.plain(), loose(new)
    if old is None:
        if all(made[field] == found[field] for field in made.keys() - free):
            return None
        if (old := new.default_record()) is None:
            raise UndoConflict(key, *((field,) for field in made.keys() - free))
    fields = old.plain()
    pairs = (fields, made), (made, found)
    if all(any(a[field] != b[field] for field in new.atomic_fields) for a, b in pairs):
        raise UndoConflict(key, *((field,) for field in new.atomic_fields))
    for field, was in fields.items():
        if field not in free:
            fields[field] = _merge_three_way(was, made[field], found[field], key, (field,))
        elif was == made[field]:
            fields[field] = found[field]
    return old.model_validate(fields)


def _merge_three_way(was: Any, made: Any, found: Any, key: RecordKey, path: FieldPath) -> Any:
    """A sheet's values, its items or a token's conditions are one field, but many facts."""
    if was == made:
        return found
    if made == found:
        return was
    a, b, c = map(_parts_by_name, (was, made, found))
    if a is None or b is None or c is None:
        raise UndoConflict(key, path)
    merged = {
        name: _merge_three_way(
            _value_at(a, (name,)), _value_at(b, (name,)), _value_at(c, (name,)), key, (*path, name)
        )
        for name in a | c | b
    }
    kept = {name: value for name, value in merged.items() if value is not _ABSENT}
    return kept if isinstance(was, dict) else list(kept.values())


def _parts_by_name(value: Any) -> Plain | None:
    """A map's, or those of a list of distinct names or of things with ids."""
    if not isinstance(value, list):
        return value if isinstance(value, dict) else None
    names = (part.get("id") if isinstance(part, dict) else part for part in value)
    parts = {name: part for name, part in zip(names, value, strict=True) if isinstance(name, str)}
    return parts if len(parts) == len(value) else None


def _value_at(value: Any, path: FieldPath) -> Any:
    for name in path:
        value = (_parts_by_name(value) or {}).get(name, _ABSENT)
    return value
