"""Reviews."""

import sqlalchemy as sa
from alembic import op

from bot.storage.engine import columns

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("table_id", columns.WHOLE, autoincrement=False, nullable=False),
        sa.Column("user_id", columns.WHOLE, autoincrement=False, nullable=False),
        sa.Column("server_id", columns.WHOLE, autoincrement=False, nullable=False),
        sa.Column("findings", columns.WORDS, autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id", "user_id"], ["people.server_id", "people.user_id"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("table_id", "user_id"),
        sqlite_strict=True,
        sqlite_with_rowid=True,
    )
    op.create_index("reviews_by_person", "reviews", ["server_id", "user_id"], unique=False)
