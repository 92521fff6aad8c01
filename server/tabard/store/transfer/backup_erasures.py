"""Carrying an erasure into the automatic backups."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pydantic import ValidationError
from sqlalchemy import ColumnElement, inspect
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, col, delete, select

from tabard.environment import new_id
from tabard.store import worlds
from tabard.store.files.permissions import open_private
from tabard.store.sql.tables import UploadRow, WorldRow
from tabard.store.storage import Storage
from tabard.store.transfer import backups
from tabard.store.transfer.erasure_rows import ErasedRows
from tabard_protocol.api import Erasure
from tabard_protocol.model import Model

logger = logging.getLogger(__name__)


class PendingErasure(Model):
    """An erasure, and the world that it was asked of."""

    world: str
    family: str
    asked: Erasure


@contextmanager
def record_pending(storage: Storage, order: PendingErasure) -> Iterator[None]:
    """Keep the order on disk until the block succeeds, so that `resume` can finish its work."""
    path = storage.backups.folder / f"erasing-{new_id()}.json"
    if storage.backups.folder.is_dir():
        with open(path, "w", encoding="utf-8", opener=open_private) as file:
            file.write(order.model_dump_json())
    yield
    path.unlink(missing_ok=True)


def resume(storage: Storage) -> None:
    """Finish the erasures that a crash or a failure left half done."""
    for path in storage.backups.folder.glob("erasing-*.json"):
        with suppress(FileNotFoundError, ValidationError):
            apply(storage, PendingErasure.model_validate_json(path.read_bytes()))
        path.unlink(missing_ok=True)


def apply(storage: Storage, order: PendingErasure) -> set[str]:
    """Erase in each automatic backup, or only look if it is a preview.

    Deleted worlds of the same family are erased in too, since nobody can open them to do so.
    Returns the worlds in which something was found.
    """
    if not order.asked.preview:
        storage.backups.abandon_unfinished()
    with storage.database.reading() as session:
        others = {world.id for world in worlds.list_all(session)} - {order.world}
    found = set[str]()
    for path in (*storage.backups.of_kind("daily"), *storage.backups.of_kind("upgrade")):
        try:
            with backups.open_session(path, writing=not order.asked.preview) as session:
                for world in _family_worlds(session, order) - others:
                    found |= {world} if _erase(session, world, order.asked) else set()
        except DBAPIError as error:
            if backups.is_corruption(error) and not order.asked.preview:
                logger.warning("%s is too damaged to recover or to erase in: it goes.", path.name)
                path.unlink(missing_ok=True)
            elif path.exists() and not backups.is_corruption(error):
                raise
    return found


def _family_worlds(session: Session, order: PendingErasure) -> set[str]:
    if not inspect(session.connection()).has_table(WorldRow.__tablename__):
        return set()
    kin: ColumnElement[bool] = col(WorldRow.id).in_([order.world, order.family])
    if _has_uploads(session):
        kin |= col(WorldRow.family) == order.family
    return set(session.exec(select(WorldRow.id).where(kin)))


def _has_uploads(session: Session) -> bool:
    """Whether the tables are recent enough to know of uploads and of families."""
    return inspect(session.connection()).has_table(UploadRow.__tablename__)


def _erase(session: Session, world: str, asked: Erasure) -> bool:
    rewriting = ErasedRows.find(session, world, asked)
    if not asked.preview:
        if not rewriting.is_empty:
            rewriting.store(session)
        if (file := asked.picture or asked.sound) and _has_uploads(session):
            session.connection().execute(delete(UploadRow).filter_by(world=world, name=file))
    return not rewriting.is_empty
