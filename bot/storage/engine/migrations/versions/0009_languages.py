"""The language of a person and of a server."""

import sqlalchemy as sa
from alembic import op

from bot.storage.engine import columns

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column(
        "preferences",
        sa.Column(
            "language", columns.WORDS, server_default=sa.literal(""), autoincrement=False, nullable=False
        ),
    )
    op.add_column(
        "servers",
        sa.Column(
            "language", columns.WORDS, server_default=sa.literal(""), autoincrement=False, nullable=False
        ),
    )
