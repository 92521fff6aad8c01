"""Read-only questions. They are not logged, and are answered from what the asker may see."""

from functools import partial

from sqlmodel import Session

from tabard.engine.messages import readable
from tabard.engine.seats import Seat
from tabard.live import replays
from tabard.store import messages
from tabard.store.clerk import Clerk
from tabard.store.ledger import Ledger
from tabard.table.withholding import last_open
from tabard_protocol import history
from tabard_protocol.messages import Query
from tabard_protocol.model import Id, Input, Plain, Seq
from tabard_protocol.refusals import Refusal
from tabard_protocol.validation import validate


class ChatOlder(Input):
    before: Seq
    before_id: Id | None = None
    """Also gives the messages of the entry `before` that precede this one."""


def reads_past(query: Query) -> bool:
    return query.name == "chat.older" or query.name in history.QUERIES


async def ask(clerk: Clerk, ledger: Ledger, seat: Seat, query: Query) -> Plain | None:
    if question := ledger.rules.questions.get(query.name):
        # A spectator has nothing to preview, and a crowd must not keep the rules busy.
        if seat.role == "spectator":
            raise Refusal("read_only")
        return question.answer(ledger.state, seat.audience, validate(question.args, query.args))
    if query.name in history.QUERIES:
        return await replays.ask(
            clerk, ledger, seat, validate(history.QUERIES[query.name], query.args)
        )
    if query.name == "chat.older":
        older = partial(_older_chat, ledger, seat, validate(ChatOlder, query.args))
        return await clerk.research(older, replays.lane(seat, quick=True))
    if query.name == "socket.alive":
        # A browser cannot see websocket pings, so it asks this to find out that a socket is dead.
        validate(Input, query.args)
        return None
    raise Refusal("query_unknown", name=query.name)


def _older_chat(ledger: Ledger, seat: Seat, asked: ChatOlder, session: Session) -> Plain:
    chronicle = ledger.chronicle(session, seat)
    # What is withheld leaves replays, and a delayed table is one. It stays in the live chat.
    kept = chronicle.withheld if seat.delay else ()
    last = last_open(kept, chronicle.horizon)
    before = min((asked.before, asked.before_id or ""), (last + 1, ""))
    page = messages.page(session, ledger.world, seat.audience, *before, but=kept)
    flips = chronicle.past.flips(page[0].body.seq, last) if page else ()
    shown = readable((message.flipped(flips) for message in page), seat.audience)
    return {"messages": [body.plain() for body in shown]}
