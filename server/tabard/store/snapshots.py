"""Snapshots: a cache of the folded log. Deleting them all loses nothing."""

import logging
import zlib

import msgpack
from rpds import HashTrieMap
from sqlmodel import Session, col, select

from tabard.engine.entries import FORMAT
from tabard.engine.features import Rulebook
from tabard.engine.messages import Feed, Message
from tabard.engine.state import State
from tabard.store.tables import SnapshotRow

logger = logging.getLogger(__name__)


def pack(state: State) -> bytes:
    records = {
        collection: [record.plain() for record in records.values()]
        for collection, records in state.collections.items()
    }
    feed = {key: [message.plain() for message in sent] for key, sent in state.feed.latest.items()}
    return zlib.compress(msgpack.packb({"records": records, "feed": feed}))


def save(session: Session, world: str, seq: int, packed: bytes) -> None:
    session.merge(SnapshotRow(world=world, seq=seq, format=FORMAT, state=packed))


def latest(session: Session, rules: Rulebook, world: str) -> State:
    """The last snapshot that can be read, or else the empty state."""
    query = select(SnapshotRow.seq).where(SnapshotRow.world == world, SnapshotRow.format == FORMAT)
    for seq in session.exec(query.order_by(col(SnapshotRow.seq).desc())).all():
        try:
            return _unpack(rules, seq, session.get_one(SnapshotRow, (world, seq)).state)
        except (zlib.error, ValueError, KeyError, TypeError):
            logger.warning("Snapshot %d of world %s is damaged; folding the log.", seq, world)
    return State()


def _unpack(rules: Rulebook, seq: int, packed: bytes) -> State:
    values = msgpack.unpackb(zlib.decompress(packed))
    collections = {
        name: HashTrieMap({one["id"]: rules.records[name].model_validate(one) for one in all})
        for name, all in values["records"].items()
    }
    feed = {key: tuple(map(Message.model_validate, sent)) for key, sent in values["feed"].items()}
    return State(seq, HashTrieMap(collections), Feed(feed))
