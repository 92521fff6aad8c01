"""Runs the Alembic migrations that bring the tables to a revision."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from tabard.store.sql.tables import WorldRow

TABLES = frozenset(WorldRow.metadata.tables)
MIGRATIONS_FOLDER = str(Path(__file__).with_name("migrations"))


def upgrade(connection: Connection, revision: str = "head") -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", MIGRATIONS_FOLDER.replace("%", "%%"))
    command.upgrade(config, revision)
