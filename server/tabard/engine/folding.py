"""Applies a log entry to a state to get the next state, the same way live and when reloading."""

from collections.abc import Iterable
from dataclasses import replace

from tabard.engine.entries import Entry, Event
from tabard.engine.features import Rulebook
from tabard.engine.memoization import note_replacement
from tabard.engine.state import NO_RECORDS, Records, State


def fold(rules: Rulebook, state: State, entry: Entry) -> State:
    """Return the state after an entry, which must be the next in the log."""
    if entry.seq != state.seq + 1:
        raise ValueError(f"entry {entry.seq} does not follow {state.seq}")
    feed = state.feed.with_flips(entry.flips) if entry.flips else state.feed
    for message in entry.messages:
        feed = feed.add(message)
    collections = _collections_after(rules, state, entry.events)
    return State(entry.seq, collections, feed, entry.time, state.memos)


def apply_events(rules: Rulebook, state: State, events: Iterable[Event]) -> State:
    """Return the state with these events' changes, at the same seq."""
    return replace(state, collections=_collections_after(rules, state, events))


def _collections_after(
    rules: Rulebook, state: State, events: Iterable[Event]
) -> dict[str, Records]:
    collections = {**state.collections}
    for event in events:
        for collection, id, before, after in event.changes:
            records = collections.get(collection, NO_RECORDS)
            if after is None:
                records = records.remove(id)
            else:
                fields = after if before is None else vars(records[id]) | after
                records = records.insert(id, rules.record_types[collection].model_validate(fields))
                if before is not None:
                    note_replacement(state, collection, collections[collection], records, id)
            collections[collection] = records
    return collections
