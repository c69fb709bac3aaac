"""Lobbies that deal several tables, and latecomers."""

from alembic import op

from bot.storage.engine.columns import FLAG, WHOLE, optional, required

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("tables", required("invitation_only", FLAG, default=False))
    op.add_column("tables", optional("split_from", WHOLE))
    op.add_column("tables", required("fits_its_size", FLAG, default=False))
    op.add_column("tables", required("new_game", FLAG, default=False))
    op.add_column("absentees", required("waiting", FLAG, default=False))
    # Whoever was promised a table for the invited keeps it, in a rematch too.
    op.execute("UPDATE tables SET invitation_only = reserved WHERE reserved")
