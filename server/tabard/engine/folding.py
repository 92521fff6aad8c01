"""From one state and an entry to the next state, the same way live and when reloading."""

from collections.abc import Iterable

from rpds import HashTrieMap

from tabard.engine.entries import Entry, Event
from tabard.engine.features import Rulebook
from tabard.engine.state import State


def fold(rules: Rulebook, state: State, entry: Entry) -> State:
    if entry.seq != state.seq + 1:
        raise ValueError(f"entry {entry.seq} does not follow {state.seq}")
    feed = state.feed.flipped(entry.flips) if entry.flips else state.feed
    for message in entry.messages:
        feed = feed.add(message)
    return State(entry.seq, changed(rules, state, entry.events).collections, feed, entry.time)


def changed(rules: Rulebook, state: State, events: Iterable[Event]) -> State:
    """The records after these events, at the same seq."""
    collections = state.collections
    for event in events:
        for collection, id, before, after in event.changes:
            records = collections.get(collection, HashTrieMap())
            if after is None:
                records = records.remove(id)
            else:
                fields = after if before is None else vars(records[id]) | after
                records = records.insert(id, rules.records[collection].model_validate(fields))
            collections = collections.insert(collection, records)
    return State(state.seq, collections, state.feed, state.time)
