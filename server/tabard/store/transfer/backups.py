"""Backups of the whole database, as SQLite files. Uploads never change, so none is copied."""

import errno
import logging
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from sqlalchemy import URL, NullPool, create_engine
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, func, select

from tabard.store.files.permissions import restrict
from tabard.store.sql.database import Database
from tabard.store.sql.tables import WorldRow
from tabard.store.transfer.database_copy import copy_to_file

logger = logging.getLogger(__name__)

BackupKind = Literal["daily", "upgrade", "manual"]

DAY_SECONDS = 86_400
DAILY_KEPT, WEEKLY_KEPT, UPGRADES_KEPT = 7, 4, 3
"""How many are kept."""
_BUSY_TIMEOUT_SECONDS = 30
"""Seconds to wait for another erasure in a backup."""
_TIMESTAMP_FORMAT = "%Y%m%dT%H%M%SZ"


class Backups:
    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self.folder, self._clock = folder, clock

    def files(self) -> list[Path]:
        """Every backup in the folder, whoever made it and whatever its name."""
        return sorted(self.folder.glob("*.sqlite"))

    def abandon_unfinished(self) -> None:
        """Delete the backups that are being made, or that a crash left. Their makers fail."""
        for scratch in self.folder.glob("*.partial"):
            with suppress(FileNotFoundError):
                shutil.rmtree(scratch)

    def of_kind(self, occasion: BackupKind) -> dict[Path, datetime]:
        """The latest first. A file that is named otherwise is not ours to touch."""
        found = {}
        for path in sorted(self.folder.glob(f"{occasion}-*.sqlite"), reverse=True):
            try:
                stamp = datetime.strptime(path.stem, f"{occasion}-{_TIMESTAMP_FORMAT}")
            except ValueError:
                continue
            found[path] = stamp.replace(tzinfo=UTC)
        return found

    def last_daily_time(self) -> float:
        """Of the daily ones; 0 if there is none. One dated in the future must not stop the rest."""
        times = (stamp.timestamp() for stamp in self.of_kind("daily").values())
        return next((one for one in times if one < self._clock() + DAY_SECONDS), 0)

    def make(self, source: URL, occasion: BackupKind, stopped: Callable[[], bool] = bool) -> Path:
        """It takes its name only once it is whole and on disk. Older ones are then thinned."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        self._require_disk_space(source)
        stamp = datetime.fromtimestamp(self._clock(), UTC).strftime(_TIMESTAMP_FORMAT)
        path = self.folder / f"{occasion}-{stamp}.sqlite"
        with tempfile.TemporaryDirectory(".partial", dir=self.folder) as scratch:
            partial = Path(scratch, path.name)
            try:
                copy_to_file(source, partial, stopped)
            except (sqlite3.Error, DBAPIError) as error:
                cause = error.orig if isinstance(error, DBAPIError) else error
                raise OSError(f"No backup could be made in {self.folder}: {cause}") from error
            with partial.open("r+b") as file:
                os.fsync(file.fileno())
            restrict(partial)
            partial.replace(path)
        logger.info("A backup was made.", extra={"file": path.name, "bytes": path.stat().st_size})
        self._prune()
        return path

    def make_if_due(self, database: Database, stopped: Callable[[], bool] = bool) -> Path | None:
        """A day after the last one or, if there is none, after the first world was made."""
        with database.reading() as session:
            first = session.exec(select(func.min(WorldRow.created))).one()
        if first is None or self._clock() - (self.last_daily_time() or first / 1000) < DAY_SECONDS:
            return None
        return self.make(database.url, "daily", stopped)

    def _require_disk_space(self, source: URL) -> None:
        """A backup that filled the disk would stop play."""
        alike = [*self.of_kind("daily")][:1]
        if source.get_backend_name() == "sqlite":
            alike = [Path(source.database or "")]
        needed = 2 * sum(path.stat().st_size for path in alike)
        if shutil.disk_usage(self.folder).free < needed:
            cause = f"A backup needs {needed // 10**6 + 1} MB free, to leave room for play"
            raise OSError(errno.ENOSPC, cause, str(self.folder))

    def _prune(self) -> None:
        daily = self.of_kind("daily")
        # The earliest of each week, since the latest would be replaced each day.
        weekly = {stamp.isocalendar()[:2]: path for path, stamp in daily.items()}
        kept = {*[*daily][:DAILY_KEPT], *[*weekly.values()][: WEEKLY_KEPT + 1]}
        for path in (*(daily.keys() - kept), *[*self.of_kind("upgrade")][UPGRADES_KEPT:]):
            # Windows cannot delete one that is being read, so it goes after the next backup.
            with suppress(PermissionError):
                path.unlink(missing_ok=True)
        for scratch in self.folder.glob("*.partial"):
            if self._clock() - scratch.stat().st_mtime > DAY_SECONDS:
                shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def open_session(backup: Path, *, writing: bool) -> Iterator[Session]:
    """One transaction on a backup, whose tables stay as old as they are."""
    # Even a reader asks to write, which lets SQLite roll back what a crash left half done.
    address = f"{backup.absolute().as_uri()}?mode=rw"
    engine = create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(
            address, _BUSY_TIMEOUT_SECONDS, isolation_level=None, uri=True
        ),
        poolclass=NullPool,
        hide_parameters=True,
    )
    with Session(engine) as session, session.begin():
        session.connection().exec_driver_sql("PRAGMA secure_delete = ON").close()
        session.connection().exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
        yield session


def is_corruption(error: DBAPIError) -> bool:
    """Whether it says that a backup's file is damaged, rather than busy or out of reach."""
    code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
