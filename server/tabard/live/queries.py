"""Answers a socket's query: at once, or in a thread if it is slow or reads the log."""

from functools import partial

from sqlmodel import Session

from tabard.engine.queries import QueryContext, run_query
from tabard.engine.seats import Seat
from tabard.history.queries import HistoryQueryContext
from tabard.live import history_queries
from tabard.store import chat_messages
from tabard.store.sql.async_database import AsyncDatabase
from tabard.store.world_replica import WorldReplica
from tabard_protocol.history import Looking
from tabard_protocol.messages import Query
from tabard_protocol.model import Plain
from tabard_protocol.refusals import Refusal
from tabard_protocol.validation import validate


def runs_in_thread(replica: WorldReplica, query: Query) -> bool:
    handler = replica.rules.queries.get(query.name)
    return handler is not None and (handler.reads_log or handler.slow)


async def answer_query(
    db: AsyncDatabase, replica: WorldReplica, asker: Seat, query: Query
) -> Plain | None:
    if (handler := replica.rules.queries.get(query.name)) is None:
        raise Refusal("query_unknown", name=query.name)
    if asker.role == "spectator" and not handler.for_spectators:
        raise Refusal("read_only")
    args = validate(handler.args, query.args)
    if not handler.reads_log:
        present = QueryContext(replica.rules, replica.state, asker.audience)
        if not handler.slow:
            return run_query(present, handler, args)
        # It is long for the event loop, but short beside a read of the whole log.
        lane = history_queries.history_lane(asker, quick=True)
        return await db.read_history(lambda _: run_query(present, handler, args), lane)

    seat = asker
    if isinstance(args, Looking):
        seat = history_queries.viewing_seat(replica, asker, args.seat)

    def read(session: Session) -> Plain | None:
        read_page = partial(chat_messages.read_page, session, replica.world, seat.audience)
        context = HistoryQueryContext(replica.history_reader(session, seat), read_page)
        result = handler.answer(context, args)
        return None if result is None else result.plain()

    return await db.read_history(read, history_queries.history_lane(asker, quick=not handler.slow))
