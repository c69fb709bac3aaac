"""The daily."""

import sqlalchemy as sa
from alembic import op

from bot.storage.engine import columns

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "daily_channels",
        sa.Column("server_id", columns.WHOLE, autoincrement=False, nullable=False),
        sa.Column("channel_id", columns.WHOLE, autoincrement=False, nullable=False),
        sa.Column("chosen_day", columns.WHOLE, autoincrement=False, nullable=False),
        sa.Column("posted_day", columns.WHOLE, autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(["server_id"], ["servers.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("server_id"),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    op.create_table(
        "daily_days",
        sa.Column("server_id", columns.WHOLE, autoincrement=False, nullable=False),
        sa.Column("day", columns.WHOLE, autoincrement=False, nullable=False),
        sa.Column("previous", columns.WHOLE, nullable=True),
        sa.Column("timezone", columns.WORDS, autoincrement=False, nullable=False),
        sa.Column("ends_at", columns.FRACTION, autoincrement=False, nullable=False),
        sa.Column("game", columns.WORDS, autoincrement=False, nullable=False),
        sa.Column("seed", columns.BYTES, autoincrement=False, nullable=False),
        sa.Column("par", columns.WHOLE, nullable=True),
        sa.Column("closed", columns.FLAG, autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(["server_id"], ["servers.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("server_id", "day"),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    op.create_table(
        "daily_attempts",
        sa.Column("server_id", columns.WHOLE, autoincrement=False, nullable=False),
        sa.Column("day", columns.WHOLE, autoincrement=False, nullable=False),
        sa.Column("number", columns.WHOLE, autoincrement=False, nullable=False),
        sa.Column("user_id", columns.WHOLE, nullable=True),
        sa.Column("mark", columns.BYTES, nullable=True),
        sa.Column("lead", columns.WHOLE, nullable=True),
        sa.Column("streak", columns.WHOLE, autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id", "day"], ["daily_days.server_id", "daily_days.day"], ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("server_id", "day", "number"),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    op.create_index(
        "daily_attempts_by_person", "daily_attempts", ["user_id", "server_id", "day"], unique=False
    )
