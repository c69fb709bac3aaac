"""Alerts for lobbies."""

import sqlalchemy as sa
from alembic import op

from bot.storage.engine import columns

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "alerts",
        sa.Column("server_id", columns.WHOLE, autoincrement=False, nullable=False),
        sa.Column("user_id", columns.WHOLE, autoincrement=False, nullable=False),
        sa.Column("game", columns.WORDS, autoincrement=False, nullable=False),
        sa.Column("expires_at", columns.FRACTION, autoincrement=False, nullable=False),
        sa.Column("told_at", columns.FRACTION, nullable=True),
        sa.ForeignKeyConstraint(["server_id"], ["servers.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("server_id", "user_id", "game"),
        sqlite_strict=True,
        sqlite_with_rowid=False,
    )
    op.create_index("alerts_by_user", "alerts", ["user_id"], unique=False)
