"""Limits how many records a world may hold. Each collection has a limit of its own."""

from tabard.engine.commands import CommandContext, Outcome
from tabard_protocol.refusals import Refusal


def require_within_record_limits(context: CommandContext, outcome: Outcome) -> None:
    """Refuse an outcome that grows a collection past its limit.

    A world that is already over a limit can still be changed and thinned.
    """
    added: dict[str, int] = {}
    for event in outcome.events:
        for collection, _, before, after in event.changes:
            if before is None or after is None:
                added[collection] = added.get(collection, 0) + (before is None) - (after is None)
    for collection, count in added.items():
        limit = context.rules.record_types[collection].max_records
        if count > 0 and len(context.state.records(collection)) + count > limit:
            raise Refusal("world_full", kind=collection, limit=limit)
