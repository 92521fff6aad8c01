"""Stored messages. They are written with their entry, and only here."""

import msgpack
from sqlmodel import Session, col, or_, select

from tabard.engine.messages import Message
from tabard.engine.seats import Audience
from tabard.store.tables import MessageRow
from tabard_protocol.model import Plain
from tabard_protocol.records import WINDOW


def row_values(world: str, message: Message) -> Plain:
    versions = {"versions": [one.plain() for one in message.versions]} if message.versions else {}
    return {
        "world": world,
        "seq": message.body.seq,
        "id": message.body.id,
        "readers": f" {' '.join(message.readers)} ",
        "body": msgpack.packb(message.body.plain() | versions),
    }


def between(session: Session, world: str, first: int, last: int) -> list[Message]:
    query = select(MessageRow).where(
        MessageRow.world == world, col(MessageRow.seq).between(first, last)
    )
    return [_message(row) for row in session.exec(query.order_by(col(MessageRow.id)))]


def page(
    session: Session, world: str, audience: Audience, before: int, before_id: str = ""
) -> list[Message]:
    """The last messages to `audience` before one of the entry `before`, oldest first."""
    earlier = or_(MessageRow.seq < before, MessageRow.id < before_id)
    addressed = or_(*(col(MessageRow.readers).contains(f" {key} ") for key in audience.readers))
    query = (
        select(MessageRow)
        .where(MessageRow.world == world, MessageRow.seq <= before, earlier, addressed)
        .order_by(col(MessageRow.seq).desc(), col(MessageRow.id).desc())
        .limit(WINDOW)
    )
    return [_message(row) for row in reversed(session.exec(query).all())]


def _message(row: MessageRow) -> Message:
    body = msgpack.unpackb(row.body)
    versions = body.pop("versions", ())
    return Message(readers=tuple(row.readers.split()), body=body, versions=versions)
