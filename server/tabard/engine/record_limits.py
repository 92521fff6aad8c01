"""How many records a world may hold. Each collection has its own room, so none crowds another."""

from tabard.engine.commands import CommandContext, Outcome
from tabard_protocol.refusals import Refusal


def require_within_record_limits(context: CommandContext, outcome: Outcome) -> None:
    """Only growth is refused: a world that is over a bound can still be changed and thinned."""
    added: dict[str, int] = {}
    for event in outcome.events:
        for collection, _, before, after in event.changes:
            if before is None or after is None:
                added[collection] = added.get(collection, 0) + (before is None) - (after is None)
    for collection, count in added.items():
        limit = context.rules.record_types[collection].max_records
        if count > 0 and len(context.state.records(collection)) + count > limit:
            raise Refusal("world_full", kind=collection, limit=limit)
