"""Runs the Alembic migrations that bring the tables to a revision."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from tabard.store.sql.tables import WorldRow

TABLES = frozenset(WorldRow.metadata.tables)


def config() -> Config:
    made = Config()
    location = str(Path(__file__).with_name("migrations"))
    made.set_main_option("script_location", location.replace("%", "%%"))
    return made


def upgrade(connection: Connection, revision: str = "head") -> None:
    settings = config()
    settings.attributes["connection"] = connection
    command.upgrade(settings, revision)
