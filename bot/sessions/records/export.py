"""A server's results as CSV."""

import csv
import io
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import NamedTuple

from bot.events import Entrant, Event
from bot.storage import daily, events
from bot.storage.engine.database import Connection, DatabaseRow
from bot.storage.records import results
from bot.storage.tables.damage import BadRows
from bot.table import FORGOTTEN

ROWS_AT_ONCE = 500
COLUMNS = (
    *("table", "ended_utc", "season", "game", "seat", "user_id", "name", "computer"),
    *("place", "score", "verdict", "leaver", "unrated", "rating_before", "rating"),
)
EVENT_COLUMNS = (
    "event",
    "event_name",
    "ended_utc",
    "game",
    "rounds",
    "user_id",
    "name",
    "computer",
    "place",
    "points",
)
DAILY_COLUMNS = ("date", "game", "user_id", "name", "lead", "par", "streak")


class Export(NamedTuple):
    content: bytes
    rows: int


async def export(connection: Connection, server_id: int) -> Export:
    """Newest first. The byte order mark makes spreadsheets read names as UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    written, before = 0, None
    while rows := await results.export(connection, server_id, before, ROWS_AT_ONCE):
        writer.writerows(map(_line, rows))
        written, before = written + len(rows), rows[-1]["id"]
    return Export(text.getvalue().encode("utf-8-sig"), written)


async def export_events(connection: Connection, server_id: int) -> Export:
    """A row for each entrant who was placed in a finished event, newest event first."""
    text, written = io.StringIO(), 0
    writer = csv.writer(text)
    writer.writerow(EVENT_COLUMNS)
    for event_id in await events.finished(connection, server_id):
        event = None
        with suppress(BadRows):
            event = await events.load(connection, event_id)
        if event:
            placed = sorted((each for each in event.entrants if each.place), key=lambda each: each.place or 0)
            writer.writerows(_entrant_line(event, entrant) for entrant in placed)
            written += len(placed)
    return Export(text.getvalue().encode("utf-8-sig"), written)


async def export_dailies(connection: Connection, server_id: int) -> Export:
    """A row for each daily that was played to its end, newest day first."""
    text, rows = io.StringIO(), await daily.export(connection, server_id)
    writer = csv.writer(text)
    writer.writerow(DAILY_COLUMNS)
    writer.writerows(map(_daily_line, rows))
    return Export(text.getvalue().encode("utf-8-sig"), len(rows))


def _daily_line(row: DatabaseRow) -> tuple[object, ...]:
    who = as_text(str(row["user_id"])), as_text(row["name"])
    return date.fromordinal(row["day"]), row["game"], *who, row["lead"], row["par"], row["streak"]


def _entrant_line(event: Event, entrant: Entrant) -> tuple[object, ...]:
    return (
        event.id,
        as_text(event.name) if event.name else "",
        f"{datetime.fromtimestamp(event.progress.since, UTC):%Y-%m-%d %H:%M:%S}",
        event.plan.game,
        len(event.progress.rounds),
        as_text(str(entrant.user_id)) if entrant.user_id else "",
        "" if entrant.computer else as_text(entrant.name),
        int(entrant.computer),
        entrant.place,
        f"{entrant.points:g}",
    )


def as_text(cell: str) -> str:
    """A spreadsheet may take a cell for a formula, a number or a date unless it starts with a letter.

    One that splits cells at semicolons or tabs would find a new start after each of those.
    """
    guarded = "".join(f"{character}'" if character in ";\t\r\n" else character for character in cell)
    return guarded if guarded[:1].isalpha() else f"'{guarded}"


def _line(row: DatabaseRow) -> tuple[object, ...]:
    return (
        row["table_id"],
        f"{datetime.fromtimestamp(row['ended_at'], UTC):%Y-%m-%d %H:%M:%S}",
        row["season"],
        row["game"],
        row["seat"] + 1,
        as_text(str(row["user_id"])) if row["user_id"] else "",
        "" if row["level"] else as_text(row["name"] or FORGOTTEN),
        row["level"],
        *(row[column] for column in COLUMNS[8:-2]),
        *(row[column] if row["user_id"] else None for column in COLUMNS[-2:]),
    )
