"""Applies an erasure to the automatic backups too."""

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
def record_pending(storage: Storage, pending: PendingErasure) -> Iterator[None]:
    """Keep the erasure on disk until the block succeeds, so that `resume` can finish its work."""
    path = storage.backups.folder / f"erasing-{new_id()}.json"
    if storage.backups.folder.is_dir():
        with open(path, "w", encoding="utf-8", opener=open_private) as file:
            file.write(pending.model_dump_json())
    yield
    path.unlink(missing_ok=True)


def resume(storage: Storage) -> None:
    """Finish the erasures that a crash or a failure left half done."""
    for path in storage.backups.folder.glob("erasing-*.json"):
        with suppress(FileNotFoundError, ValidationError):
            apply(storage, PendingErasure.model_validate_json(path.read_bytes()))
        path.unlink(missing_ok=True)


def apply(storage: Storage, pending: PendingErasure) -> set[str]:
    """Erase in each automatic backup, or only look if it is a preview.

    Deleted worlds of the same family are erased in too, since nobody can open them to do so.
    Returns the worlds in which something was found.
    """
    if not pending.asked.preview:
        storage.backups.abandon_unfinished()
    with storage.database.reading() as session:
        others = {world.id for world in worlds.list_all(session)} - {pending.world}
    found = set[str]()
    for path in (*storage.backups.of_kind("daily"), *storage.backups.of_kind("upgrade")):
        try:
            with backups.open_session(path, writing=not pending.asked.preview) as session:
                for world in _family_worlds(session, pending) - others:
                    if _erase(session, world, pending.asked):
                        found.add(world)
        except DBAPIError as error:
            if backups.is_corruption(error) and not pending.asked.preview:
                logger.warning("%s is too damaged to recover or to erase in: it goes.", path.name)
                path.unlink(missing_ok=True)
            elif path.exists() and not backups.is_corruption(error):
                raise
    return found


def _family_worlds(session: Session, pending: PendingErasure) -> set[str]:
    if not inspect(session.connection()).has_table(WorldRow.__tablename__):
        return set()
    related: ColumnElement[bool] = col(WorldRow.id).in_([pending.world, pending.family])
    if _has_uploads(session):
        related |= col(WorldRow.family) == pending.family
    return set(session.exec(select(WorldRow.id).where(related)))


def _has_uploads(session: Session) -> bool:
    """Whether the tables are recent enough to know of uploads and of families."""
    return inspect(session.connection()).has_table(UploadRow.__tablename__)


def _erase(session: Session, world: str, erasure: Erasure) -> bool:
    erased = ErasedRows.find(session, world, erasure)
    if not erasure.preview:
        if not erased.is_empty:
            erased.store(session)
        if (file := erasure.picture or erasure.sound) and _has_uploads(session):
            session.connection().execute(delete(UploadRow).filter_by(world=world, name=file))
    return not erased.is_empty
