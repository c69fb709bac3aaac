"""Queries are built with SQLAlchemy Core, compiled once for each database, and run on its driver.

A query is a constant with named blanks, and its values come with each call.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from sqlalchemy import (
    BindParameter,
    ClauseElement,
    ColumnElement,
    Dialect,
    FromClause,
    Table,
    Update,
    and_,
    bindparam,
    literal_column,
    text,
)

# SQLite took its ON CONFLICT clause from PostgreSQL, so this one serves both.
from sqlalchemy.dialects.postgresql import Insert
from sqlalchemy.dialects.postgresql import insert as insert
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.types import TypeEngine

from bot.storage.engine.columns import WHOLE

# A string is SQL that both databases understand, with blanks like `:name`.
Query = ClauseElement | str
Parameters = Mapping[str, Any]
Statement = tuple[Query, Parameters]

_Change = TypeVar("_Change", Update, Insert)


def blank(name: str, kind: TypeEngine[Any] = WHOLE) -> BindParameter[Any]:
    return bindparam(name, type_=kind)


def constant(value: str | int) -> ColumnElement[Any]:
    """Written into the SQL, as a partial index needs it to be. Never for what a user gave."""
    return literal_column(repr(value))


def matching(table: FromClause, *columns: str) -> ColumnElement[bool]:
    """Each of these columns equals the blank of its own name."""
    return and_(*(table.c[column] == blank(column, table.c[column].type) for column in columns))


def same(one: FromClause, other: FromClause, *columns: str) -> ColumnElement[bool]:
    """For a join on columns that both have."""
    return and_(*(one.c[column] == other.c[column] for column in columns))


def on_shard(table: FromClause) -> ColumnElement[bool]:
    """The row's server is on the shard that the blanks `shard` and `count` name."""
    return table.c.server_id.bitwise_rshift(constant(22)) % blank("count") == blank("shard")


def inserting(table: Table, *columns: str) -> Insert:
    """A row of these columns, or else of all, from blanks of their own names."""
    return insert(table).values(_blanks(table, columns or table.c.keys())).inline()


def upserting(table: Table, *columns: str) -> Insert:
    """Like `inserting`, but a row that has the same primary key is changed."""
    new = inserting(table, *columns)
    changed = [name for name in columns or table.c.keys() if not table.c[name].primary_key]
    return new.on_conflict_do_update(
        index_elements=list(table.primary_key), set_={name: new.excluded[name] for name in changed}
    )


def updating(table: Table, *columns: str) -> Update:
    """Sets these columns of one row. They and its primary key come from blanks of their own names."""
    key = matching(table, *(column.name for column in table.primary_key))
    return table.update().where(key).values(_blanks(table, columns))


def guarded(change: _Change) -> _Change:
    """If it changes no row, it raises Outdated, which undoes its transaction."""
    return change.execution_options(guarded=True)


def _blanks(table: Table, columns: Sequence[str]) -> dict[str, BindParameter[Any]]:
    return {column: blank(column, table.c[column].type) for column in columns}


class Call(NamedTuple):
    """A statement as a driver takes it."""

    sql: str
    values: Sequence[Any]
    guarded: bool


class _Compiled(NamedTuple):
    sql: str
    blanks: Sequence[str]
    given: Parameters
    guarded: bool


class Compiler:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self._compiled: WeakKeyDictionary[ClauseElement, _Compiled] = WeakKeyDictionary()

    def call(self, query: Query, parameters: Parameters | None = None) -> Call:
        clause = _text(query) if isinstance(query, str) else query
        compiled = self._compiled.get(clause)
        if compiled is None:
            compiled = self._compiled[clause] = self._compile(clause)
        values = {**compiled.given, **(parameters or {})}
        return Call(compiled.sql, [values[name] for name in compiled.blanks], compiled.guarded)

    def _compile(self, clause: ClauseElement) -> _Compiled:
        compiled = clause.compile(dialect=self.dialect)
        assert isinstance(compiled, SQLCompiler)
        unfilled = {name for bind, name in compiled.bind_names.items() if bind.required}
        # This gives each value of an IN list a blank of its own.
        expanded = compiled.construct_expanded_state(dict.fromkeys(unfilled))
        given = {name: value for name, value in expanded.parameters.items() if name not in unfilled}
        is_guarded = bool(compiled.execution_options.get("guarded"))
        return _Compiled(expanded.statement, expanded.positiontup or (), given, is_guarded)


_text = lru_cache(maxsize=256)(text)
