"""Drafts the migration that brings a database up to the layout.

python -m bot.storage.engine.migrations "What it adds."
"""

import sys

from alembic import command
from sqlalchemy import create_engine

from bot.storage.engine import migrations


def main(summary: str) -> None:
    with create_engine("sqlite://").begin() as scratch:
        migrations.upgrade(scratch, 0)
        number = f"{len(migrations.names()) + 1:04}"
        command.revision(migrations.configuration(scratch), summary, autogenerate=True, rev_id=number)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
