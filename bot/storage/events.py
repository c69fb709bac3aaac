"""Events, their entrants and their messages. An event's points are in its tables' results."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import and_, func, null, or_, select

from bot.events import Entrant, Event, EventTable, Phase, Plan, Presence, Progress, SeatRecord, SeriesScore
from bot.sources import EventSlot, source_of
from bot.storage.engine.columns import WORDS
from bot.storage.engine.database import Connection, DatabaseRow, rows, value
from bot.storage.engine.layout import (
    ENTRANTS,
    EVENTS,
    LIVE_EVENT,
    NOT_ENDED,
    PEOPLE,
    RESULTS,
    SEATS,
    SERVERS,
    TABLES,
)
from bot.storage.engine.queries import (
    blank,
    constant,
    guarded,
    inserting,
    matching,
    same,
    updating,
    upserting,
)
from bot.storage.tables.damage import reading
from bot.table import FORGOTTEN, MISSES_BEFORE_AWAY

EVENT_CHANGED = "event"

_PLAN, _PROGRESS = TypeAdapter(Plan), TypeAdapter(Progress)

_ADD_SERVER = inserting(SERVERS, "id").on_conflict_do_nothing()
_NAME_PERSON = upserting(PEOPLE)
_FIXED = ("server_id", "channel_id", "organiser_id", "name", "series")
_CHANGING = ("plan", "phase", "progress", "revision")
_INSERT = inserting(EVENTS, *_FIXED, *_CHANGING).returning(EVENTS.c.id)
_UPDATE = guarded(updating(EVENTS, *_CHANGING).where(EVENTS.c.revision == blank("was")))
# Apart from the rest, since /forget-me may have erased it after the event was read.
_RENAME = updating(EVENTS, "name")
_ADD_ENTRANT = upserting(ENTRANTS)
# Never the user id, which /forget-me may have erased since the event was read.
_UPDATE_ENTRANT = updating(ENTRANTS, "presence", "seen_at", "place", "points", "every_week", "missed_weeks")


async def insert(connection: Connection, event: Event) -> Event:
    await connection.execute(_ADD_SERVER, {"id": event.server_id})
    await _name(connection, event.server_id, event.organiser_id, event.organiser_name)
    row = {name: getattr(event, name) for name in _FIXED} | _changing(event)
    event = replace(event, id=await value(connection, _INSERT, row))
    await _write_entrants(connection, (), event)
    return event


async def update(connection: Connection, before: Event, event: Event) -> None:
    await connection.execute(_UPDATE, _changing(event) | {"id": event.id, "was": before.revision})
    if event.name != before.name:
        await connection.execute(_RENAME, {"id": event.id, "name": event.name})
    await _write_entrants(connection, before.entrants, event)


async def _write_entrants(connection: Connection, stored: Sequence[Entrant], event: Event) -> None:
    for entrant in event.entrants:
        row = {name: getattr(entrant, name) for name in ENTRANTS.c.keys()[1:]} | {"event_id": event.id}
        if entrant.number >= len(stored) or entrant.user_id != stored[entrant.number].user_id:
            await _name(connection, event.server_id, entrant.user_id, entrant.name)
            await connection.execute(_ADD_ENTRANT, row)
        elif entrant != stored[entrant.number]:
            await connection.execute(_UPDATE_ENTRANT, row)


_CALL_OFF = (
    EVENTS.update().where(matching(EVENTS, "id"), LIVE_EVENT).values(phase=constant(Phase.CALLED_OFF.value))
)


async def call_off(connection: Connection, event_id: int) -> None:
    """For one that cannot be loaded. The rest of its rows are kept."""
    await connection.execute(_CALL_OFF, {"id": event_id})


def _changing(event: Event) -> dict[str, object]:
    plan, progress = _PLAN.dump_json(event.plan).decode(), _PROGRESS.dump_json(event.progress).decode()
    return {"plan": plan, "phase": event.phase.value, "progress": progress, "revision": event.revision}


async def _name(connection: Connection, server_id: int, user_id: int | None, name: str) -> None:
    if user_id:
        await connection.execute(_NAME_PERSON, {"server_id": server_id, "user_id": user_id, "name": name})


_ORGANISER = and_(same(PEOPLE, EVENTS, "server_id"), PEOPLE.c.user_id == EVENTS.c.organiser_id)
_EVENT = (
    select(EVENTS, PEOPLE.c.name.label("organiser_name"))
    .outerjoin_from(EVENTS, PEOPLE, _ORGANISER)
    .where(matching(EVENTS, "id"))
)
_ENTRANTS = (
    select(ENTRANTS, PEOPLE.c.name)
    .outerjoin_from(ENTRANTS, PEOPLE, and_(matching(PEOPLE, "server_id"), same(PEOPLE, ENTRANTS, "user_id")))
    .where(matching(ENTRANTS, "event_id"))
    .order_by(ENTRANTS.c.number)
)


async def load(connection: Connection, event_id: int) -> Event | None:
    for row in await rows(connection, _EVENT, {"id": event_id}):
        entrants = await rows(connection, _ENTRANTS, {"event_id": event_id, "server_id": row["server_id"]})
        with reading("plan, progress or entrants"):
            return _event(row, entrants)
    return None


def _event(row: DatabaseRow, entrants: Sequence[DatabaseRow]) -> Event:
    return Event(
        id=row["id"],
        server_id=row["server_id"],
        channel_id=row["channel_id"],
        organiser_id=row["organiser_id"],
        organiser_name=row["organiser_name"] or FORGOTTEN,
        name=row["name"],
        plan=_PLAN.validate_json(row["plan"]),
        progress=_PROGRESS.validate_json(row["progress"]),
        phase=Phase(row["phase"]),
        entrants=tuple(map(_entrant, entrants)),
        revision=row["revision"],
        series=row["series"],
    )


def _entrant(row: DatabaseRow) -> Entrant:
    computer = bool(row["computer"])
    presence = Presence(row["presence"])
    if presence is Presence.IN and not (computer or row["user_id"]):
        presence = Presence.WITHDRAWN
    name = "" if computer else row["name"] or FORGOTTEN
    return Entrant(
        name=name,
        computer=computer,
        presence=presence,
        every_week=bool(row["every_week"]),
        **{key: row[key] for key in ("number", "user_id", "seen_at", "place", "points", "missed_weeks")},
    )


_TABLES = (
    select(
        *TABLES.c["id", "origin", "channel_id", "message_id"],
        NOT_ENDED.label("live"),
        *SEATS.c["level", "turns", "stand_in_turns", "missed_in_a_row", "has_left"],
        *RESULTS.c["place", "leaver"],
    )
    .join_from(TABLES, SEATS, SEATS.c.table_id == TABLES.c.id)
    .outerjoin(RESULTS, same(RESULTS, SEATS, "table_id", "seat"))
    .where(
        matching(TABLES, "server_id"),
        TABLES.c.origin.is_not(None),
        TABLES.c.origin.like(blank("like", WORDS)),
    )
    .order_by(TABLES.c.id, SEATS.c.seat)
)


async def tables_of(connection: Connection, event: Event) -> dict[EventSlot, EventTable]:
    seats = defaultdict(list)
    for row in await rows(connection, _TABLES, {"server_id": event.server_id, "like": f"event {event.id} %"}):
        seats[source_of(row["origin"])].append(row)
    return {
        slot: EventTable(
            row["id"], row["channel_id"], row["message_id"], bool(row["live"]), tuple(map(_seat, found))
        )
        for slot, found in seats.items()
        if isinstance(slot, EventSlot) and (row := found[0])
    }


def _seat(row: DatabaseRow) -> SeatRecord:
    never_played = 0 < row["stand_in_turns"] == row["turns"]
    stayed_away = row["leaver"] and row["missed_in_a_row"] >= MISSES_BEFORE_AWAY
    left = bool(row["has_left"])
    return SeatRecord(row["place"], bool(row["leaver"]), bool(left or never_played or stayed_away), left)


_LIVE = (
    select(EVENTS.c.id, EVENTS.c.organiser_id)
    .where(matching(EVENTS, "server_id"), LIVE_EVENT)
    .order_by(EVENTS.c.id)
)
_IN_A_ROUND = select(EVENTS.c.id, EVENTS.c.server_id).where(EVENTS.c.phase == constant(Phase.ROUND.value))
_HAS_FINISHED = and_(matching(EVENTS, "server_id"), EVENTS.c.phase == constant(Phase.FINISHED.value))
_FINISHED = select(EVENTS.c.id).where(_HAS_FINISHED).order_by(EVENTS.c.id.desc()).limit(blank("most"))
_TITLES = (
    select(func.count())
    .join_from(ENTRANTS, EVENTS, ENTRANTS.c.event_id == EVENTS.c.id)
    .where(matching(EVENTS, "server_id"), matching(ENTRANTS, "user_id"), ENTRANTS.c.place == constant(1))
)


async def live(connection: Connection, server_id: int) -> list[int]:
    return [row["id"] for row in await rows(connection, _LIVE, {"server_id": server_id})]


async def live_organisers(connection: Connection, server_id: int) -> list[int | None]:
    return [row["organiser_id"] for row in await rows(connection, _LIVE, {"server_id": server_id})]


async def in_a_round(connection: Connection) -> list[tuple[int, int]]:
    return [(event_id, server_id) for event_id, server_id in await rows(connection, _IN_A_ROUND)]


async def finished(connection: Connection, server_id: int, most: int = 2**31) -> list[int]:
    """Newest first."""
    return [
        event_id for (event_id,) in await rows(connection, _FINISHED, {"server_id": server_id, "most": most})
    ]


async def titles(connection: Connection, server_id: int, user_id: int) -> int:
    return int(await value(connection, _TITLES, {"server_id": server_id, "user_id": user_id}))


_ENTERED = (
    select(EVENTS.c.id)
    .join_from(ENTRANTS, EVENTS, ENTRANTS.c.event_id == EVENTS.c.id)
    .where(matching(EVENTS, "server_id"), matching(ENTRANTS, "user_id"))
    .order_by(LIVE_EVENT.desc(), EVENTS.c.id.desc())
    .limit(blank("most"))
)


async def entered(connection: Connection, server_id: int, user_id: int, most: int) -> list[int]:
    """The live ones, and then the newest."""
    wanted = {"server_id": server_id, "user_id": user_id, "most": most}
    return [event_id for (event_id,) in await rows(connection, _ENTERED, wanted)]


_SO_FAR = and_(
    _HAS_FINISHED,
    func.coalesce(EVENTS.c.series, EVENTS.c.id) == blank("first"),
    EVENTS.c.id <= blank("last"),
)
_NIGHTS = select(func.count()).where(_SO_FAR)
_SERIES_SCORES = (
    select(ENTRANTS.c.user_id, PEOPLE.c.name, func.sum(ENTRANTS.c.points))
    .join_from(ENTRANTS, EVENTS, ENTRANTS.c.event_id == EVENTS.c.id)
    .join(PEOPLE, and_(same(PEOPLE, EVENTS, "server_id"), same(PEOPLE, ENTRANTS, "user_id")))
    .where(_SO_FAR, ENTRANTS.c.points.is_not(None))
    .group_by(ENTRANTS.c.user_id, PEOPLE.c.name)
    .order_by(ENTRANTS.c.user_id)
)


async def series_so_far(connection: Connection, event: Event) -> tuple[int, list[SeriesScore]]:
    """How many of its series' nights have been played, up to this one, and everyone's points in them."""
    wanted = {"server_id": event.server_id, "first": event.series or event.id, "last": event.id}
    scores = [SeriesScore(*row) for row in await rows(connection, _SERIES_SCORES, wanted)]
    return int(await value(connection, _NIGHTS, wanted)), scores


_PERSON = blank("person")
_THEIRS = or_(
    EVENTS.c.organiser_id == _PERSON,
    EVENTS.c.id.in_(select(ENTRANTS.c.event_id).where(ENTRANTS.c.user_id == _PERSON)),
)
_LIVE_WITH = select(EVENTS.c.id, EVENTS.c.server_id).where(LIVE_EVENT, _THEIRS)
_FORGET = (
    EVENTS.update().where(EVENTS.c.organiser_id == _PERSON).values(organiser_id=null(), name=""),
    ENTRANTS.update().where(ENTRANTS.c.user_id == _PERSON).values(user_id=null()),
)


async def forget(connection: Connection, user_id: int) -> None:
    """Their places stay, nameless. The name of an event that they organised may hold theirs."""
    await tell_of_a_change(connection, user_id)
    for change in _FORGET:
        await connection.execute(change, {"person": user_id})


async def tell_of_a_change(connection: Connection, user_id: int) -> None:
    """Has every live event that names the person shown again."""
    for event_id, server_id in await rows(connection, _LIVE_WITH, {"person": user_id}):
        await connection.broadcast(EVENT_CHANGED, f"{event_id} {server_id}")


class EventPost(NamedTuple):
    """`notice` is the occasion of its latest notices, and `notice_ids` are those to delete when that ends.

    `told` has the last news that was given, by an entrant's number or the name of a kind of reminder.
    """

    message_id: int | None = None
    shown_revision: int = -1
    notice: str = ""
    notice_ids: tuple[int, ...] = ()
    told: Mapping[str, str] = {}


_POST = select(*EVENTS.c[EventPost._fields]).where(matching(EVENTS, "id"))
_SET_POST = updating(EVENTS, *EventPost._fields)
_UNSETTLED = select(*EVENTS.c["id", "server_id", "message_id"]).where(
    or_(LIVE_EVENT, EVENTS.c.shown_revision < EVENTS.c.revision)
)


async def post(connection: Connection, event_id: int) -> EventPost:
    for message_id, shown_revision, notice, notice_ids, told in await rows(
        connection, _POST, {"id": event_id}
    ):
        return EventPost(message_id, shown_revision, notice, tuple(json.loads(notice_ids)), json.loads(told))
    return EventPost()


async def set_post(connection: Connection, event_id: int, post: EventPost) -> None:
    as_json = {"notice_ids": json.dumps(post.notice_ids), "told": json.dumps(post.told)}
    await connection.execute(_SET_POST, post._asdict() | as_json | {"id": event_id})


async def unsettled(connection: Connection) -> list[tuple[int, int]]:
    """Live events, and ended ones whose last frame may not have been shown, with their servers."""
    return [(row["id"], row["server_id"]) for row in await rows(connection, _UNSETTLED)]
