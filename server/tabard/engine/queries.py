"""Answers a query from the present state. A query changes nothing, and is not logged."""

from dataclasses import dataclass

from tabard.engine.features import Feature, QueryHandler, Rulebook
from tabard.engine.legacy_gm_passages import strip_gm_passages, strip_refusal_passages
from tabard.engine.seats import Audience
from tabard.engine.state import State
from tabard_protocol.model import Input, Plain
from tabard_protocol.refusals import Refusal

FEATURE = Feature()


@dataclass(frozen=True, slots=True)
class QueryContext:
    """All that a query of the present may read."""

    rules: Rulebook
    state: State
    audience: Audience


def run_query(context: QueryContext, handler: QueryHandler, args: Input) -> Plain | None:
    """Answer a query that does not read the log, without the passages that only GMs may read."""
    try:
        result = handler.answer(context, args)
    except Refusal as refusal:
        raise strip_refusal_passages(refusal, context.audience) from None
    return None if result is None else strip_gm_passages(result.plain(), context.audience)


@FEATURE.query("socket.alive", spectators=True)
def confirm_alive(context: QueryContext, args: Input) -> None:
    """Check that the socket is alive. It is for browsers, which cannot see websocket pings."""
