"""Writes and reads the rows of chat messages, as they were sent.

Whether one is retracted is for the reversals to say.
"""

from collections.abc import Collection

import msgpack
from sqlmodel import Session, col, or_, select

from tabard.engine.chat_messages import Message
from tabard.engine.seats import Audience
from tabard.engine.seq_ranges import SeqRanges, to_ranges
from tabard.store.sql.tables import MessageRow
from tabard_protocol.model import Plain
from tabard_protocol.records import WINDOW


def row_values(world: str, message: Message) -> Plain:
    versions = (
        {"versions": [version.plain() for version in message.versions]} if message.versions else {}
    )
    return {
        "world": world,
        "seq": message.body.seq,
        "id": message.body.id,
        "readers": f" {' '.join(message.readers)} ",
        "body": msgpack.packb(message.body.plain() | versions),
    }


def of_entries(session: Session, world: str, seqs: Collection[int]) -> list[Message]:
    """Read the messages that these entries sent, in order."""
    query = select(MessageRow.readers, MessageRow.body).where(
        MessageRow.world == world, col(MessageRow.seq).in_(seqs)
    )
    rows = session.exec(query.order_by(col(MessageRow.seq), col(MessageRow.id)))
    return [_decode_message(*row) for row in rows]


def read_page(
    session: Session,
    world: str,
    audience: Audience,
    before: int,
    before_id: str = "",
    excluding: SeqRanges = (),
) -> list[Message]:
    """Read the last messages to `audience` before one of the entry `before`, oldest first."""
    earlier = or_(MessageRow.seq < before, MessageRow.id < before_id)
    addressed = or_(*(col(MessageRow.readers).contains(f" {key} ") for key in audience.readers))
    outside = (~col(MessageRow.seq).between(first, last) for first, last in to_ranges(excluding))
    query = (
        select(MessageRow.readers, MessageRow.body)
        .where(MessageRow.world == world, MessageRow.seq <= before, earlier, addressed, *outside)
        .order_by(col(MessageRow.seq).desc(), col(MessageRow.id).desc())
        .limit(WINDOW)
    )
    return [_decode_message(*row) for row in reversed(session.exec(query).all())]


def _decode_message(readers: str, packed: bytes) -> Message:
    body = msgpack.unpackb(packed)
    versions = body.pop("versions", ())
    return Message(readers=tuple(readers.split()), body=body, versions=versions)
