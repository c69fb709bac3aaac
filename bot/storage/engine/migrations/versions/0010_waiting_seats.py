"""A computer's name, and what a seat does while it waits."""

from alembic import op

from bot.storage.engine.columns import FLAG, WHOLE, WORDS, optional, required

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("seats", optional("persona", WHOLE))
    op.add_column("seats", required("silent", FLAG, default=False))
    op.add_column("seats", required("stood_in", FLAG, default=False))
    op.add_column("seats", required("lined_up", WORDS, default=""))
    op.add_column("seats", required("lined_up_cost", WHOLE, default=0))
