"""Read-only questions. They are not logged, and are answered from what the asker may see."""

from functools import partial

from sqlmodel import Session

from tabard.engine.chat_messages import visible_messages
from tabard.engine.seats import Seat
from tabard.live import history_queries
from tabard.store import chat_messages
from tabard.store.sql.async_database import AsyncDatabase
from tabard.store.world_replica import WorldReplica
from tabard.table.timeline.withheld_ranges import last_replayable_seq
from tabard_protocol import history
from tabard_protocol.messages import Query
from tabard_protocol.model import Id, Input, Plain, Seq
from tabard_protocol.refusals import Refusal
from tabard_protocol.validation import validate


class ChatOlder(Input):
    before: Seq
    before_id: Id | None = None
    """Also gives the messages of the entry `before` that precede this one."""


def reads_history(query: Query) -> bool:
    return query.name == "chat.older" or query.name in history.QUERIES


async def answer_query(
    clerk: AsyncDatabase, ledger: WorldReplica, seat: Seat, query: Query
) -> Plain | None:
    if question := ledger.rules.queries.get(query.name):
        # A spectator has nothing to preview, and a crowd must not keep the rules busy.
        if seat.role == "spectator":
            raise Refusal("read_only")
        return question.answer(ledger.state, seat.audience, validate(question.args, query.args))
    if query.name in history.QUERIES:
        return await history_queries.answer_history_query(
            clerk, ledger, seat, validate(history.QUERIES[query.name], query.args)
        )
    if query.name == "chat.older":
        older = partial(_older_chat, ledger, seat, validate(ChatOlder, query.args))
        return await clerk.read_history(older, history_queries.history_lane(seat, quick=True))
    if query.name == "socket.alive":
        # A browser cannot see websocket pings, so it asks this to find out that a socket is dead.
        validate(Input, query.args)
        return None
    raise Refusal("query_unknown", name=query.name)


def _older_chat(ledger: WorldReplica, seat: Seat, asked: ChatOlder, session: Session) -> Plain:
    chronicle = ledger.history_reader(session, seat)
    # What is withheld leaves replays, and a delayed table is one. It stays in the live chat.
    kept = chronicle.withheld if seat.delay_ms else ()
    last = last_replayable_seq(kept, chronicle.max_seq)
    before = min((asked.before, asked.before_id or ""), (last + 1, ""))
    page = chat_messages.read_page(session, ledger.world, seat.audience, *before, but=kept)
    flips = chronicle.log.flips(page[0].body.seq, last) if page else ()
    shown = visible_messages((message.with_flips(flips) for message in page), seat.audience)
    return {"messages": [body.plain() for body in shown]}
