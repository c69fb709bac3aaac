"""A series of nights and its regulars, what entrants have been told, and the server's list of events."""

from alembic import op

from bot.storage.engine.columns import FLAG, WHOLE, WORDS, optional, required

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("events", optional("series", WHOLE))
    op.add_column("events", required("told", WORDS, default="{}"))
    op.add_column("events", optional("calendar_id", WHOLE))
    op.add_column("events", required("calendar_shows", WORDS, default=""))
    op.add_column("entrants", required("every_week", FLAG, default=False))
    op.add_column("entrants", required("missed_weeks", WHOLE, default=0))
