"""Opening the database, migrating it, and its two kinds of transaction."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, create_engine, event, make_url
from sqlmodel import Session

from tabard_protocol.refusals import Refusal

_PATIENCE = 30
"""Seconds to wait for another process's write."""
_MIGRATION_LOCK = 0x7ABA2D


class Database:
    def __init__(self, url: URL | str, before_migrating: Callable[[URL], object] = bool) -> None:
        """`before_migrating` is called if older tables are about to be changed. It may refuse."""
        url = make_url(url)
        if url.drivername in ("postgres", "postgresql"):
            url = url.set(drivername="postgresql+psycopg")
        # Parameters hold secrets, which must not reach a log through an error.
        self._engine = create_engine(url, hide_parameters=True)
        if self._engine.name == "sqlite":
            event.listen(self._engine, "connect", _configure_sqlite)
            event.listen(self._engine, "begin", _begin_sqlite)
        self._writing = self._engine.execution_options(writing=True)
        try:
            self._migrate(before_migrating)
        except BaseException:
            self.close()
            raise

    @property
    def url(self) -> URL:
        return self._engine.url

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with Session(self._engine) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """Durable once the block ends. On SQLite, no other writer runs meanwhile."""
        with Session(self._writing, expire_on_commit=False) as session, session.begin():
            yield session

    def close(self) -> None:
        self._engine.dispose()

    def _migrate(self, before: Callable[[URL], object]) -> None:
        config = Config()
        location = str(Path(__file__).with_name("migrations"))
        config.set_main_option("script_location", location.replace("%", "%%"))
        scripts = ScriptDirectory.from_config(config)
        with self._engine.connect() as connection:
            current = MigrationContext.configure(connection).get_current_revision()
        if current == scripts.get_current_head():
            return
        if current and current not in {script.revision for script in scripts.walk_revisions()}:
            raise Refusal("data_too_new")
        if current:
            before(self.url)
        with self._writing.begin() as connection:
            if self._engine.name == "postgresql":
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # `_begin_sqlite` opens transactions instead of the driver.
    connection.execute(f"PRAGMA busy_timeout = {_PATIENCE * 1000}")
    # Switching a new file to WAL ignores the busy timeout, and two processes may start together.
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    # Without `secure_delete`, what a GM has erased would linger in the file's free pages.
    for pragma in (
        "synchronous = FULL",
        "fullfsync = ON",
        "foreign_keys = ON",
        "secure_delete = ON",
    ):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # A transaction that read first and asked for the lock later could fail without waiting.
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
