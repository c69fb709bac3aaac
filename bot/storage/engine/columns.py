"""The kinds of column that both databases have. Migrations use them too."""

from typing import Any

from sqlalchemy import (
    REAL,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    Text,
    literal,
)
from sqlalchemy.schema import SchemaItem
from sqlalchemy.types import TypeEngine

# SQLite's strict tables know each type by one name only.
WHOLE = BigInteger().with_variant(Integer(), "sqlite")
FRACTION: TypeEngine[float] = Double().with_variant(REAL(), "sqlite")
FLAG = Boolean().with_variant(Integer(), "sqlite")
WORDS = Text()
BYTES = LargeBinary()


def required(
    name: str, kind: TypeEngine[Any], *rules: SchemaItem, default: object = None, key: bool = False
) -> Column[Any]:
    """`key` makes it part of the primary key, whose values the program supplies."""
    return Column(
        name,
        kind,
        *rules,
        nullable=False,
        primary_key=key,
        autoincrement=False,
        server_default=None if default is None else literal(default),
    )


def optional(name: str, kind: TypeEngine[Any]) -> Column[Any]:
    return Column(name, kind)


def serial(name: str) -> Column[Any]:
    """A primary key that the database counts up."""
    return Column(name, WHOLE, primary_key=True, autoincrement=True)


def erased_with(column: str) -> ForeignKey:
    return ForeignKey(column, ondelete="CASCADE")
