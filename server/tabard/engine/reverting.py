"""Going back without inverse commands: two states say what to restore."""

from collections.abc import Collection, Iterable
from typing import Any

from tabard.engine.drafts import Draft
from tabard.engine.entries import Entry, Touched
from tabard.engine.state import Record, State
from tabard_protocol.model import Plain

Key = tuple[str, str]
"""A collection and an id."""

_ABSENT: Any = object()


class Conflict(Exception):
    """Something that would be restored has changed since."""

    def __init__(self, key: Key, field: str | None = None) -> None:
        self.key, self.field = key, field


def differing(one: State, other: State) -> Touched:
    """The records that are not the same in both."""
    found: set[Key] = set()
    for name in {*one.collections, *other.collections}:
        old, new = one.records(name), other.records(name)
        if old is not new:
            pairs = ((id, old.get(id), new.get(id)) for id in {*old, *new})
            found.update((name, id) for id, a, b in pairs if a is not b and a != b)
    return frozenset(found)


def across(entry: Entry, before: State, after: State) -> Touched:
    """What the entry touched, or more if `before` is not the state just before it."""
    return entry.touched if before.seq == entry.seq - 1 else differing(before, after)


def rewind(draft: Draft, then: State) -> None:
    for key in sorted(differing(draft.state, then)):
        present, wanted = find(draft.state, key), find(then, key)
        if not any(record and record.lasting for record in (present, wanted)):
            _replace(draft, present, wanted)


def undo(draft: Draft, before: State, after: State, keys: Iterable[Key]) -> None:
    """Take back what lies between `before` and `after`, and keep all that has come since."""
    for key in sorted(keys):
        old, new, present = (find(state, key) for state in (before, after, draft.state))
        if old != new:
            _replace(draft, present, _reverted(key, old, new, present))


def find(state: State, key: Key) -> Record | None:
    return state.records(key[0]).get(key[1])


def _replace(draft: Draft, present: Record | None, wanted: Record | None) -> None:
    if present and wanted:
        draft.update(present, **vars(wanted))
    elif wanted:
        draft.create(wanted)
    elif present:
        draft.delete(present)


def _reverted(
    key: Key, old: Record | None, new: Record | None, present: Record | None
) -> Record | None:
    if new is None and present is None:
        return old
    if new is None or present is None:
        raise Conflict(key)
    made, found = new.plain(), present.plain()
    if old is None:
        for field in made.keys() - new.volatile:
            if made[field] != found[field]:
                raise Conflict(key)
        return None
    fields = old.plain()
    for field, was in fields.items():
        if field not in new.volatile:
            fields[field] = _merged(was, made[field], found[field], Conflict(key, field))
        elif was == made[field]:
            fields[field] = found[field]
    return old.model_validate(fields)


def _merged(was: Any, made: Any, found: Any, conflict: Conflict) -> Any:
    """A sheet's values, its items or a token's conditions are one field, but many facts."""
    if was == made:
        return found
    if made == found:
        return was
    sides = was, made, found
    if all(isinstance(side, dict) for side in sides):
        return _merged_maps(was, made, found, conflict)
    if all(isinstance(side, list) for side in sides):
        if all(map(_is_keyed, sides)):
            maps = ({_key(part): part for part in side} for side in sides)
            return list(_merged_maps(next(maps), next(maps), next(maps), conflict).values())
        if len(was) == len(made) == len(found) and all(isinstance(one, dict) for one in was):
            return [_merged(a, b, c, conflict) for a, b, c in zip(*sides, strict=True)]
    raise conflict


def _merged_maps(was: Plain, made: Plain, found: Plain, conflict: Conflict) -> Plain:
    merged = {
        key: _merged(
            was.get(key, _ABSENT), made.get(key, _ABSENT), found.get(key, _ABSENT), conflict
        )
        for key in was | found | made
    }
    return {key: value for key, value in merged.items() if value is not _ABSENT}


def _key(part: Any) -> Any:
    return part.get("id") if isinstance(part, dict) else part


def _is_keyed(parts: Collection[Any]) -> bool:
    """Whether they are distinct names, or things with ids."""
    keys = [key for key in map(_key, parts) if isinstance(key, str)]
    return len(set(keys)) == len(parts)
