"""Alembic runs this file for each of its commands."""

from typing import Any, Literal

from alembic import context
from sqlalchemy import BindParameter, DefaultClause

from bot.storage.engine import columns
from bot.storage.engine.layout import METADATA
from bot.storage.engine.migrations import VERSION_TABLE


def for_both_databases(kind: str, item: Any, _: object) -> str | Literal[False]:
    """A draft is made against SQLite, and would otherwise name its types and defaults in SQLite's way."""
    if kind == "type":
        return next(
            (f"columns.{name}" for name, each in vars(columns).items() if isinstance(each, type(item))), False
        )
    if isinstance(item, DefaultClause) and isinstance(item.arg, BindParameter):
        return f"sa.literal({item.arg.value!r})"
    return False


def is_compared(item: Any, name: str | None, kind: str, *_: object) -> bool:
    """SQLite cannot alter a table's keys, and reports them in ways that look like changes."""
    return kind != "foreign_key_constraint" and not (kind == "column" and item.primary_key)


# Alembic sets the context up first, and an ordinary import has none.
if hasattr(context, "config"):
    context.configure(
        connection=context.config.attributes["connection"],
        target_metadata=METADATA,
        version_table=VERSION_TABLE,
        transactional_ddl=True,
        compare_type=False,
        render_item=for_both_databases,
        include_object=is_compared,
    )
    context.run_migrations()
