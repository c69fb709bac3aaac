"""Where a restored table's decisions are numbered from."""

from alembic import op

from bot.storage.engine.columns import WHOLE, required

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("tables", required("first_decision", WHOLE, default=0))
