"""Read-only questions. They are not logged, and are answered from what the asker may see."""

from collections.abc import Awaitable, Callable

from tabard.engine.messages import readable
from tabard.engine.seats import Audience
from tabard.store import messages
from tabard.store.clerk import Clerk
from tabard.store.ledger import Ledger
from tabard_protocol.messages import Query
from tabard_protocol.model import Id, Input, Plain, Seq
from tabard_protocol.refusals import Refusal
from tabard_protocol.validation import validate


class ChatOlder(Input):
    before: Seq
    before_id: Id | None = None
    """Also gives the messages of the entry `before` that precede this one."""


async def _older_chat(clerk: Clerk, world: str, audience: Audience, args: Plain) -> Plain:
    asked = validate(ChatOlder, args)
    page = await clerk.read(messages.page, world, audience, asked.before, asked.before_id or "")
    return {"messages": [body.plain() for body in readable(page, audience)]}


async def _alive(_clerk: Clerk, _world: str, _audience: Audience, args: Plain) -> None:
    """A browser cannot see websocket pings, so it asks this to find out that a socket is dead."""
    validate(Input, args)


_QUERIES: dict[str, Callable[[Clerk, str, Audience, Plain], Awaitable[Plain | None]]] = {
    "chat.older": _older_chat,
    "socket.alive": _alive,
}


async def ask(clerk: Clerk, ledger: Ledger, audience: Audience, query: Query) -> Plain | None:
    if question := ledger.rules.questions.get(query.name):
        # A spectator has nothing to preview, and a crowd must not keep the rules busy.
        if audience.role == "spectator":
            raise Refusal("read_only")
        return question.answer(ledger.state, audience, validate(question.args, query.args))
    if query.name not in _QUERIES:
        raise Refusal("query_unknown", name=query.name)
    return await _QUERIES[query.name](clerk, ledger.world, audience, query.args)
