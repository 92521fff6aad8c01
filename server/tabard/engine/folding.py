"""From one state and an entry to the next state, the same way live and when reloading."""

from rpds import HashTrieMap

from tabard.engine.entries import Entry
from tabard.engine.features import Rulebook
from tabard.engine.state import State


def fold(rules: Rulebook, state: State, entry: Entry) -> State:
    if entry.seq != state.seq + 1:
        raise ValueError(f"entry {entry.seq} does not follow {state.seq}")
    collections = state.collections
    for collection, id, before, after in entry.changes:
        records = collections.get(collection, HashTrieMap())
        if after is None:
            records = records.remove(id)
        else:
            fields = after if before is None else vars(records[id]) | after
            records = records.insert(id, rules.kinds[collection].record.model_validate(fields))
        collections = collections.insert(collection, records)
    feed = state.feed
    for message in entry.messages:
        feed = feed.add(message)
    return State(entry.seq, collections, feed)
