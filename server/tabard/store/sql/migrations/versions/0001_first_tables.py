"""Worlds, their logs, messages and snapshots; seats, links and settings."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _columns(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, type, nullable=False) for name, type in types.items()]


def _world() -> sa.Column[str]:
    return sa.Column(
        "world", sa.String, sa.ForeignKey("worlds.id", ondelete="CASCADE"), nullable=False
    )


def upgrade() -> None:
    text, big, blob = sa.String, sa.BigInteger, sa.LargeBinary
    op.create_table(
        "worlds",
        *_columns(id=text, name=text, system=text, head=big, roster=big, created=big, played=big),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "entries",
        _world(),
        *_columns(seq=big, time=big, seat=text, command_id=text, name=text, args_hash=text),
        *_columns(format=sa.Integer, system_version=sa.Integer),
        *_columns(result=blob, events=blob, faces=blob),
        sa.PrimaryKeyConstraint("world", "seq"),
        sa.UniqueConstraint("world", "seat", "command_id", name="one_entry_a_command"),
    )
    op.create_table(
        "messages",
        _world(),
        *_columns(seq=big, id=text, readers=text, body=blob),
        sa.PrimaryKeyConstraint("world", "seq", "id"),
    )
    op.create_table(
        "snapshots",
        _world(),
        *_columns(seq=big, format=sa.Integer, state=blob),
        sa.PrimaryKeyConstraint("world", "seq"),
    )
    op.create_table(
        "seats",
        _world(),
        *_columns(id=text, order=sa.Integer, role=text, name=text, colour=text),
        *_columns(is_host=sa.Boolean, removed=sa.Boolean),
        sa.PrimaryKeyConstraint("world", "id"),
    )
    op.create_table(
        "links",
        *_columns(id=text, world=text, seat=text, token_hash=text, created=big),
        sa.Column("host_link", text),
        sa.PrimaryKeyConstraint("id"),
        sa.ForeignKeyConstraint(["world", "seat"], ["seats.world", "seats.id"], ondelete="CASCADE"),
    )
    op.create_index("ix_links_world", "links", ["world"])
    op.create_index("ix_links_token_hash", "links", ["token_hash"], unique=True)
    op.create_table(
        "host_links", *_columns(token_hash=text, created=big), sa.PrimaryKeyConstraint("token_hash")
    )
    op.create_table("settings", *_columns(key=text, value=text), sa.PrimaryKeyConstraint("key"))
