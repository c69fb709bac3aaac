"""The daily: each server's days, the attempts at them, and where it is announced."""

from datetime import date, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import func, null, select, true

from bot.sources import DAILY_ORIGIN, DailySource
from bot.storage.engine.columns import WORDS
from bot.storage.engine.database import Connection, DatabaseRow, rows, value
from bot.storage.engine.layout import DAILY_ATTEMPTS as ATTEMPTS
from bot.storage.engine.layout import DAILY_CHANNELS as CHANNELS
from bot.storage.engine.layout import DAILY_DAYS as DAYS
from bot.storage.engine.layout import NOT_ENDED, PEOPLE, SERVERS, TABLES
from bot.storage.engine.queries import blank, inserting, matching, same, updating, upserting
from bot.storage.records.unlisted import OFF_THE_BOARDS
from bot.storage.tables.damage import BadRows, reading, require
from bot.table import SEED_BYTES
from games.registry import GAMES


class Day(NamedTuple):
    """`day` is the date's ordinal, and a streak goes on from `previous` or any day since.

    `ends_at` is in wall time. Once a day is `closed`, nobody can play it, whatever the clock says.
    `damage` is not stored: it names the part of the row that cannot be read.
    """

    server_id: int
    day: int
    previous: int | None
    timezone: str
    ends_at: float
    game: str
    seed: bytes
    par: int | None = None
    closed: bool = False
    damage: str = ""

    @property
    def date(self) -> date:
        return date.fromordinal(self.day)

    def is_open(self, now: float) -> bool:
        return not self.closed and now < self.ends_at


class Attempt(NamedTuple):
    """`mark` tells a second attempt by someone who was forgotten. Only a finished attempt has a `lead`."""

    server_id: int
    day: int
    number: int
    user_id: int | None
    mark: bytes | None
    lead: int | None = None
    streak: int = 0
    shared: bool = False

    @property
    def origin(self) -> str:
        return DailySource(self.day, self.number).origin


class DailyScore(NamedTuple):
    user_id: int
    name: str
    figure: int


class Channel(NamedTuple):
    server_id: int
    channel_id: int
    chosen_day: int
    posted_day: int


_EPOCH, _DAY_LONG = date(1970, 1, 1).toordinal(), timedelta(days=1).total_seconds()
_ADD_SERVER = inserting(SERVERS, "id").on_conflict_do_nothing()
_ADD_DAY = inserting(DAYS)
_DAY = DAYS.select().where(matching(DAYS, "server_id", "day"))
_LATEST_DAY = (
    DAYS.select()
    .where(matching(DAYS, "server_id"), DAYS.c.day <= blank("until"))
    .order_by(DAYS.c.day.desc())
    .limit(1)
)
_SET_PAR = updating(DAYS, "par")
_CLOSE_DAY = (
    DAYS.update().where(DAYS.c.server_id == blank("server"), DAYS.c.day == blank("on")).values(closed=true()),
    ATTEMPTS.update()
    .where(ATTEMPTS.c.server_id == blank("server"), ATTEMPTS.c.day == blank("on"))
    .values(mark=null()),
)
_UNFINISHED = select(TABLES.c.id).where(
    matching(TABLES, "server_id"), NOT_ENDED, TABLES.c.origin.like(blank("like", WORDS))
)


async def add_day(connection: Connection, day: Day) -> None:
    await connection.execute(_ADD_SERVER, {"id": day.server_id})
    await connection.execute(_ADD_DAY, day._asdict())


async def day(connection: Connection, server_id: int, day: int | None) -> Day | None:
    return _day(await rows(connection, _DAY, {"server_id": server_id, "day": day}))


async def latest_day(connection: Connection, server_id: int, until: int) -> Day | None:
    return _day(await rows(connection, _LATEST_DAY, {"server_id": server_id, "until": until}))


async def day_before(connection: Connection, day: Day) -> Day | None:
    return await latest_day(connection, day.server_id, day.day - 1) if day.previous else None


async def set_par(connection: Connection, day: Day, par: int) -> None:
    await connection.execute(_SET_PAR, day._asdict() | {"par": par})


async def close_day(connection: Connection, server_id: int, day: int) -> None:
    for change in _CLOSE_DAY:
        await connection.execute(change, {"server": server_id, "on": day})


async def unfinished_tables(connection: Connection, server_id: int, day: int) -> list[int]:
    found = await rows(connection, _UNFINISHED, {"server_id": server_id, "like": origins_like(day)})
    return [table_id for (table_id,) in found]


def origins_like(day: int) -> str:
    return f"{DAILY_ORIGIN}{day} %"


def _day(found: list[DatabaseRow]) -> Day | None:
    """A damaged day is given a zone and an end that can be read, so that it has boards and a next day."""
    if not found:
        return None
    day = Day(*found[0])._replace(closed=bool(found[0]["closed"]))
    midnight = (day.day + 1 - _EPOCH) * _DAY_LONG
    try:
        require(abs(day.ends_at - midnight) < _DAY_LONG, "end")
        require(day.game in GAMES and GAMES[day.game].daily is not None, "game")
        require(len(day.seed) == SEED_BYTES, "seed")
        with reading("time zone"):
            ZoneInfo(day.timezone)
    except BadRows as part:
        ends_at = midnight if str(part) == "end" else day.ends_at
        return day._replace(damage=str(part), timezone="UTC", ends_at=ends_at)
    return day


_OF_THE_DAY = matching(ATTEMPTS, "server_id", "day")
_THEIRS = matching(ATTEMPTS, "server_id", "user_id")
_SAVE_ATTEMPT = upserting(ATTEMPTS)
_ATTEMPT = ATTEMPTS.select().where(_THEIRS, matching(ATTEMPTS, "day"))
_MARKED = ATTEMPTS.select().where(_OF_THE_DAY, matching(ATTEMPTS, "mark"))
_COUNT = select(func.count()).where(_OF_THE_DAY)
_BEST_STREAK = select(func.max(ATTEMPTS.c.streak)).where(_THEIRS)
_IN_THE_SPAN = ATTEMPTS.c.day.between(blank("since"), blank("until"))
_STREAK = (
    select(ATTEMPTS.c.streak)
    .where(_THEIRS, _IN_THE_SPAN, ATTEMPTS.c.lead.is_not(None))
    .order_by(ATTEMPTS.c.day.desc())
    .limit(1)
)
_LAST_PLAYED = select(func.max(ATTEMPTS.c.day)).where(
    matching(ATTEMPTS, "server_id"), ATTEMPTS.c.day <= blank("until")
)


async def save_attempt(connection: Connection, attempt: Attempt) -> None:
    await connection.execute(_SAVE_ATTEMPT, attempt._asdict())


async def attempt(
    connection: Connection, server_id: int, day: int | None, user_id: int | None
) -> Attempt | None:
    found = await rows(connection, _ATTEMPT, {"server_id": server_id, "day": day, "user_id": user_id})
    return Attempt._make(found[0]) if found else None


async def marked_attempt(connection: Connection, day: Day, mark: bytes) -> Attempt | None:
    found = await rows(connection, _MARKED, day._asdict() | {"mark": mark})
    return Attempt._make(found[0]) if found else None


async def count_attempts(connection: Connection, day: Day) -> int:
    return int(await value(connection, _COUNT, day._asdict()))


async def streak(connection: Connection, day: Day, user_id: int | None) -> int:
    """As it stands on that day, whether or not they have played it yet."""
    span = {"since": day.previous or day.day, "until": day.day}
    return int(await value(connection, _STREAK, {"server_id": day.server_id, "user_id": user_id} | span) or 0)


async def best_streak(connection: Connection, server_id: int, user_id: int) -> int:
    return int(await value(connection, _BEST_STREAK, {"server_id": server_id, "user_id": user_id}) or 0)


async def last_played(connection: Connection, server_id: int, until: int) -> int:
    """The last day on which anyone began an attempt, or 0."""
    return int(await value(connection, _LAST_PLAYED, {"server_id": server_id, "until": until}) or 0)


_NAMED = ATTEMPTS.join(PEOPLE, same(ATTEMPTS, PEOPLE, "server_id", "user_id"))
_FINISHED = (matching(ATTEMPTS, "server_id"), ATTEMPTS.c.lead.is_not(None))
_LEADS = (
    select(ATTEMPTS.c.user_id, PEOPLE.c.name, ATTEMPTS.c.lead)
    .select_from(_NAMED)
    .where(*_FINISHED, matching(ATTEMPTS, "day"), ATTEMPTS.c.user_id.not_in(OFF_THE_BOARDS))
    .order_by(ATTEMPTS.c.lead.desc(), ATTEMPTS.c.number)
)
# A rank from the bottom is one more than the number of people beaten, even if they have gone since.
_DAYS_POINTS = (
    select(
        *ATTEMPTS.c["server_id", "user_id"],
        func.rank().over(partition_by=ATTEMPTS.c.day, order_by=ATTEMPTS.c.lead).label("points"),
    )
    .where(*_FINISHED, _IN_THE_SPAN)
    .subquery()
)
_TOTAL = func.sum(_DAYS_POINTS.c.points)
_POINTS = (
    select(*PEOPLE.c["user_id", "name"], _TOTAL)
    .join_from(_DAYS_POINTS, PEOPLE, same(_DAYS_POINTS, PEOPLE, "server_id", "user_id"))
    .where(PEOPLE.c.user_id.not_in(OFF_THE_BOARDS))
    .group_by(*PEOPLE.c["user_id", "name"])
    .order_by(_TOTAL.desc(), PEOPLE.c.user_id)
)
_EXPORT = (
    select(*ATTEMPTS.c["day", "user_id", "lead", "streak"], PEOPLE.c.name, *DAYS.c["game", "par"])
    .select_from(_NAMED.join(DAYS, same(ATTEMPTS, DAYS, "server_id", "day")))
    .where(*_FINISHED)
    .order_by(ATTEMPTS.c.day.desc(), ATTEMPTS.c.lead.desc(), ATTEMPTS.c.number)
)


async def leads(connection: Connection, day: Day) -> list[DailyScore]:
    """Best first."""
    return list(map(DailyScore._make, await rows(connection, _LEADS, day._asdict())))


async def points_between(connection: Connection, server_id: int, since: int, until: int) -> list[DailyScore]:
    """Best first."""
    found = await rows(connection, _POINTS, {"server_id": server_id, "since": since, "until": until})
    return [DailyScore(user_id, name, int(points)) for user_id, name, points in found]


async def export(connection: Connection, server_id: int) -> list[DatabaseRow]:
    """Newest day first."""
    return await rows(connection, _EXPORT, {"server_id": server_id})


_CHANNEL = CHANNELS.select().where(matching(CHANNELS, "server_id"))
_SET_CHANNEL = upserting(CHANNELS)
_SET_POSTED = updating(CHANNELS, "posted_day")
_DROP_CHANNEL = CHANNELS.delete().where(matching(CHANNELS, "server_id"))


async def channel(connection: Connection, server_id: int) -> Channel | None:
    found = await rows(connection, _CHANNEL, {"server_id": server_id})
    return Channel._make(found[0]) if found else None


async def set_channel(connection: Connection, channel: Channel) -> None:
    await connection.execute(_SET_CHANNEL, channel._asdict())


async def set_posted(connection: Connection, day: Day) -> None:
    await connection.execute(_SET_POSTED, {"server_id": day.server_id, "posted_day": day.day})


async def drop_channel(connection: Connection, server_id: int) -> None:
    await connection.execute(_DROP_CHANNEL, {"server_id": server_id})


_FORGET = ATTEMPTS.update().where(ATTEMPTS.c.user_id == blank("person")).values(user_id=null(), streak=0)


async def forget(connection: Connection, user_id: int) -> None:
    await connection.execute(_FORGET, {"person": user_id})
