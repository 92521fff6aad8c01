"""Who made each link, what a host token opens, which worlds are copies, and who uploaded what."""

from collections import Counter

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("worlds", sa.Column("family", sa.String))
    for column in (
        sa.Column("number", sa.Integer, nullable=False, server_default="0"),
        sa.Column("made_by", sa.String, nullable=False, server_default=""),
        sa.Column("is_invitation", sa.Boolean, nullable=False, server_default=sa.false()),
    ):
        op.add_column("links", column)
    _number_links()
    # A link that came from a host link is the host's own.
    op.execute("UPDATE links SET made_by = '<?>' WHERE host_link IS NULL")
    op.add_column(
        "host_links", sa.Column("scope", sa.String, nullable=False, server_default="host")
    )
    op.add_column("host_links", sa.Column("process", sa.BigInteger))
    op.create_table(
        "uploads",
        sa.Column(
            "world", sa.String, sa.ForeignKey("worlds.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("created", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("world", "name"),
    )
    # Data that has been used may have files left by deleted worlds: see `uploads.tidy`.
    op.execute(
        "INSERT INTO settings (key, value) SELECT 'stray_uploads', '' "
        "WHERE EXISTS (SELECT 1 FROM worlds) OR EXISTS (SELECT 1 FROM settings)"
    )


def _number_links() -> None:
    connection, made = op.get_bind(), Counter[tuple[str, str]]()
    listed = sa.text("SELECT id, world, seat FROM links ORDER BY created, id")
    for id, world, seat in connection.execute(listed).all():
        made[world, seat] += 1
        values = {"id": id, "number": made[world, seat]}
        connection.execute(sa.text("UPDATE links SET number = :number WHERE id = :id"), values)
