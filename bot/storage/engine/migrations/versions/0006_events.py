"""Events, their entrants, and each server's time zone."""

import sqlalchemy as sa
from alembic import op

from bot.storage.engine import columns

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "events",
        sa.Column("id", columns.WHOLE, autoincrement=True, nullable=False),
        sa.Column("server_id", columns.WHOLE, autoincrement=False, nullable=False),
        sa.Column("channel_id", columns.WHOLE, autoincrement=False, nullable=False),
        sa.Column("organiser_id", columns.WHOLE, nullable=True),
        sa.Column("name", columns.WORDS, autoincrement=False, nullable=False),
        sa.Column("plan", columns.WORDS, autoincrement=False, nullable=False),
        sa.Column("phase", columns.WORDS, autoincrement=False, nullable=False),
        sa.Column("progress", columns.WORDS, autoincrement=False, nullable=False),
        sa.Column("revision", columns.WHOLE, autoincrement=False, nullable=False),
        sa.Column("message_id", columns.WHOLE, nullable=True),
        sa.Column(
            "shown_revision",
            columns.WHOLE,
            server_default=sa.literal(-1),
            autoincrement=False,
            nullable=False,
        ),
        sa.Column(
            "notice", columns.WORDS, server_default=sa.literal(""), autoincrement=False, nullable=False
        ),
        sa.Column(
            "notice_ids", columns.WORDS, server_default=sa.literal("[]"), autoincrement=False, nullable=False
        ),
        sa.ForeignKeyConstraint(["server_id"], ["servers.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
        sqlite_strict=True,
        sqlite_with_rowid=True,
    )
    op.create_index("events_by_organiser", "events", ["organiser_id"], unique=False)
    op.create_index("events_by_server", "events", ["server_id", "phase"], unique=False)
    op.create_table(
        "entrants",
        sa.Column("event_id", columns.WHOLE, autoincrement=False, nullable=False),
        sa.Column("number", columns.WHOLE, autoincrement=False, nullable=False),
        sa.Column("user_id", columns.WHOLE, nullable=True),
        sa.Column("computer", columns.FLAG, autoincrement=False, nullable=False),
        sa.Column("presence", columns.WORDS, autoincrement=False, nullable=False),
        sa.Column("seen_at", columns.FRACTION, autoincrement=False, nullable=False),
        sa.Column("place", columns.WHOLE, nullable=True),
        sa.Column("points", columns.FRACTION, nullable=True),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("event_id", "number"),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    op.create_index("entrants_by_user", "entrants", ["user_id"], unique=False)
    op.add_column(
        "servers",
        sa.Column(
            "timezone", columns.WORDS, server_default=sa.literal("UTC"), autoincrement=False, nullable=False
        ),
    )
    op.add_column(
        "servers",
        sa.Column(
            "open_events", columns.FLAG, server_default=sa.literal(True), autoincrement=False, nullable=False
        ),
    )
    op.add_column(
        "tables",
        sa.Column(
            "played_out", columns.FLAG, server_default=sa.literal(False), autoincrement=False, nullable=False
        ),
    )
