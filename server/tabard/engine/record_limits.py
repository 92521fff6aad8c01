"""How many records a world may hold. Each collection has its own room, so none crowds another."""

from tabard.engine.commands import Outcome
from tabard.engine.state import State
from tabard_protocol.refusals import Refusal

MAX_RECORDS = 50_000
MAX_RECORDS_BY_COLLECTION = {"walls": 500_000, "actors": 20_000, "scenes": 5000}


def require_within_record_limits(state: State, outcome: Outcome) -> None:
    """Only growth is refused: a world that is over a bound can still be changed and thinned."""
    added: dict[str, int] = {}
    for event in outcome.events:
        for collection, _, before, after in event.changes:
            added[collection] = added.get(collection, 0) + (before is None) - (after is None)
    for collection, count in added.items():
        most = MAX_RECORDS_BY_COLLECTION.get(collection, MAX_RECORDS)
        if count > 0 and len(state.records(collection)) + count > most:
            raise Refusal("world_full", kind=collection, limit=most)
