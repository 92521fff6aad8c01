"""Copies every table of a database, from SQLite or PostgreSQL to either."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from alembic.runtime.migration import MigrationContext
from sqlalchemy import URL, Connection, MetaData, NullPool, create_engine

from tabard.store.sql import schema

_ROWS_PER_BATCH = 200
_STEPS_PER_STOP_CHECK = 100_000


def copy_to_file(source: URL, file: Path, stopped: Callable[[], bool]) -> None:
    """Copy one moment of the database to a SQLite file, without migrating its tables."""
    if source.get_backend_name() == "sqlite":
        # SQLite does it all without the interpreter, so that play is not slowed.
        with closing(sqlite3.connect(source.database or "")) as connection:
            connection.set_progress_handler(stopped, _STEPS_PER_STOP_CHECK)
            connection.execute("VACUUM INTO ?", [str(file)])
        return
    reader = create_engine(
        source, poolclass=NullPool, isolation_level="REPEATABLE READ", hide_parameters=True
    )
    target = URL.create("sqlite", database=str(file))
    writer = create_engine(target, poolclass=NullPool, hide_parameters=True)
    with reader.connect() as original, writer.begin() as copy:
        schema.upgrade(copy, MigrationContext.configure(original).get_current_revision() or "base")
        copy_rows(original, copy, stopped)


def copy_rows(original: Connection, copy: Connection, stopped: Callable[[], bool] = bool) -> None:
    """Copy every row into empty tables of the same revision."""
    tables = MetaData()
    tables.reflect(copy, only=lambda name, _: name in schema.TABLES)
    for table in tables.sorted_tables:
        found = original.execute(table.select(), execution_options={"yield_per": _ROWS_PER_BATCH})
        # A folder may be listed before the one that holds it: one statement checks them together.
        nested = any(key.references(table) for key in table.foreign_keys)
        for rows in [found.mappings().all()] if nested else found.mappings().partitions():
            if stopped():
                raise InterruptedError
            if rows:
                copy.execute(table.insert().values([dict(row) for row in rows]))
