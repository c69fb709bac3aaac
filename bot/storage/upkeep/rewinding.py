"""Makes a backup safe to play on, although Discord still holds buttons from the time after it was made.

The replaced database tells what happened in that time. Without it, the worst is assumed.
"""

import secrets
import sqlite3
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import func, literal_column, select

from bot.events import Cause, Phase, Progress
from bot.storage.daily import origins_like
from bot.storage.engine.columns import FRACTION, WORDS
from bot.storage.engine.layout import DAILY_DAYS, EVENTS, LIVE, LIVE_EVENT, MOVES, TABLES
from bot.storage.engine.queries import Compiler, Parameters, Query, blank, matching, updating
from bot.storage.engine.schema import DIALECT, BadDatabase
from bot.table import Closure, Status

# When the last table number is not known, numbering goes on from the tenths of a second since this moment.
# No process opens tables that fast, so this is past every number used, even after an earlier such restore.
NUMBERING_BEGAN = datetime(2026, 1, 1, tzinfo=UTC).timestamp()
NUMBERS_A_SECOND = 10
SEEDS_COMPARED = 100
FIRST_DECISIONS = range(10**7, 10**8)

_COMPILER = Compiler(DIALECT)
_POST = ("channel_id", "message_id", "ping_id", "pinged_for")
_LAST_NUMBER = "SELECT seq FROM sqlite_sequence WHERE name = :name"
_SET_LAST_NUMBER = (
    "DELETE FROM sqlite_sequence WHERE name = :name",
    "INSERT INTO sqlite_sequence VALUES (:name, :number)",
)
_MOVES_MADE = select(func.count()).where(MOVES.c.table_id == TABLES.c.id).scalar_subquery()
# Whatever columns there are, because the replaced database may be an older release's.
_TABLE: Query = (
    select(literal_column("*"), _MOVES_MADE.label("moves")).select_from(TABLES).where(matching(TABLES, "id"))
)
_WORTH_COMPARING = select(TABLES.c.id).where(TABLES.c.seed.is_not(None)).order_by(TABLES.c.id.desc())
_OPEN_DAYS = select(*DAILY_DAYS.c["server_id", "day"]).where(DAILY_DAYS.c.ends_at > blank("now", FRACTION))
_ERASE_DAY = (
    TABLES.delete().where(matching(TABLES, "server_id"), TABLES.c.origin.like(blank("like", WORDS))),
    DAILY_DAYS.delete().where(matching(DAILY_DAYS, "server_id", "day")),
)
_LIVE_EVENTS = EVENTS.select().where(LIVE_EVENT)
_STILL_LIVE = select(*EVENTS.c["progress", "message_id"]).where(matching(EVENTS, "id"), LIVE_EVENT)
_PROGRESS = TypeAdapter(Progress)

StoredRow = Mapping[str, Any]


class Aftermath(NamedTuple):
    """What the replaced database knows: its last numbers, and how the backup's live tables went on.

    `events` has None for each of the backup's live events that has ended since.
    """

    last_number: int
    tables: Mapping[int, StoredRow]
    last_event: int
    events: Mapping[int, StoredRow | None]


class Rewound(NamedTuple):
    untouched: int
    unrated: int
    lobbies_closed: int
    next_number: int
    events_called_off: int


def aftermath(backup: sqlite3.Connection, replaced: sqlite3.Connection) -> Aftermath | None:
    """None unless it went on from the backup. One that was made anew after a loss did not."""
    dealt = [table_id for (table_id,) in _run(backup, _WORTH_COMPARING).fetchmany(SEEDS_COMPARED)]
    related = any(_table(backup, each)["seed"] == _table(replaced, each).get("seed") for each in dealt)
    if not related or _last_number(replaced) < _last_number(backup):
        return None
    return Aftermath(
        _last_number(replaced),
        {each: _table(replaced, each) for each in _live(backup)},
        _last_number(replaced, EVENTS.name),
        {
            event["id"]: _run(replaced, _STILL_LIVE, {"id": event["id"]}).fetchone()
            for event in _run(backup, _LIVE_EVENTS)
        },
    )


def rewind(backup: sqlite3.Connection, since: Aftermath | None, now: float) -> Rewound:
    last_number = since.last_number if since else max(_last_number(backup), _number_by_the_clock(now))
    last_event = max(since.last_event if since else last_number, _last_number(backup, EVENTS.name))
    untouched = unrated = lobbies_closed = 0
    backup.execute("PRAGMA foreign_keys = ON")
    with backup:
        _erase_open_dailies(backup, now)
        events_called_off = _rewind_events(backup, since, now)
        for statement in _SET_LAST_NUMBER:
            _run(backup, statement, {"name": TABLES.name, "number": last_number})
            _run(backup, statement, {"name": EVENTS.name, "number": last_event})
        for table_id in _live(backup):
            table, later = _table(backup, table_id), since.tables[table_id] if since else {}
            changes: dict[str, object] = {"shown_revision": -1}
            if later.get("message_id"):
                changes |= {column: later[column] for column in _POST}
            if _stood_still(table, later):
                untouched += 1
            elif table["status"] == Status.LOBBY:
                # Dealt again, it would answer to the buttons of its first deal.
                changes |= {"status": Status.CLOSED, "closure": Closure.RESTORED, "due": None}
                lobbies_closed += 1
            else:
                changes |= {"rated": False, "first_decision": secrets.choice(FIRST_DECISIONS)}
                unrated += 1
            _run(backup, updating(TABLES, *changes), {"id": table_id, **changes})
    return Rewound(untouched, unrated, lobbies_closed, last_number + 1, events_called_off)


def _rewind_events(backup: sqlite3.Connection, since: Aftermath | None, now: float) -> int:
    """Calls off each that may have been played on, and counts them. Next week's may be posted already."""
    called_off = 0
    for event in _run(backup, _LIVE_EVENTS).fetchall():
        later = since.events[event["id"]] if since else None
        if (progress := _progress(event)) is None:
            continue
        if since:
            goes_on = later and (reached := _progress(later)) and reached.rounds == progress.rounds
        else:
            goes_on = event["phase"] == Phase.OPEN and now < progress.until
        changes: dict[str, object] = {"shown_revision": -1}
        if not goes_on:
            ended = _PROGRESS.dump_json(replace(progress, since=now, cause=Cause.RESTORED)).decode()
            # Unless it is known to be live, its message may show a podium. The news goes in another.
            changes |= {"phase": Phase.CALLED_OFF, "progress": ended, "message_id": None}
            called_off += 1
        if later:
            changes["message_id"] = later["message_id"]
        _run(backup, updating(EVENTS, *changes), {"id": event["id"], **changes})
    return called_off


def _progress(event: StoredRow) -> Progress | None:
    """None if it is damaged, which the bot will find for itself."""
    try:
        return _PROGRESS.validate_json(event["progress"])
    except ValidationError:
        return None


def _erase_open_dailies(backup: sqlite3.Connection, now: float) -> None:
    """The deal may have been seen since the backup, so the day starts again with another."""
    for server_id, day in _run(backup, _OPEN_DAYS, {"now": now}).fetchall():
        for statement in _ERASE_DAY:
            _run(backup, statement, {"server_id": server_id, "day": day, "like": origins_like(day)})


def _stood_still(table: StoredRow, later: StoredRow) -> bool:
    """A table that an earlier restore took back has a future that neither database holds."""
    same = all(table[column] == later.get(column) for column in ("status", "seed", "moves"))
    return same and not (table["first_decision"] or later.get("first_decision"))


def _number_by_the_clock(now: float) -> int:
    if now < NUMBERING_BEGAN:
        raise BadDatabase("This machine's clock is years behind. Set it, and restore again.")
    return int((now - NUMBERING_BEGAN) * NUMBERS_A_SECOND)


def _live(connection: sqlite3.Connection) -> list[int]:
    return [table_id for (table_id,) in _run(connection, select(TABLES.c.id).where(LIVE))]


def _table(connection: sqlite3.Connection, table_id: int) -> StoredRow:
    """Empty if there is no such table."""
    return dict(_run(connection, _TABLE, {"id": table_id}).fetchone() or {})


def _last_number(connection: sqlite3.Connection, name: str = TABLES.name) -> int:
    return max((number for (number,) in _run(connection, _LAST_NUMBER, {"name": name})), default=0)


def _run(
    connection: sqlite3.Connection, query: Query, parameters: Parameters | None = None
) -> sqlite3.Cursor:
    call, cursor = _COMPILER.call(query, parameters), connection.cursor()
    cursor.row_factory = sqlite3.Row
    return cursor.execute(call.sql, call.values)
