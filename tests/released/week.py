"""Makes the fixture of database version 9, with release 7d31330 as the working folder and on PYTHONPATH:

    python path/to/tests/released/week.py

That release's own bot is played on the loopback Discord, on three evenings of one week. What it stored,
showed and read back is saved here. The tests play and read in the same ways, so this file keeps to that
release's names.
"""

import asyncio
import json
import os
import random
import sqlite3
import tempfile
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.crowd.process import DATABASE, ROOT, connected, until
from benchmarks.databases import query, settings_for
from benchmarks.loopback import payloads
from benchmarks.loopback.server import COMMAND, Loopback
from benchmarks.loopback.world import Conditions
from bot.runtime.clock import Clock
from bot.sessions.daily.boards import Span
from bot.sessions.manager import Sessions
from bot.table import Person
from tests.released import evening
from tests.released.evening import ANN, BOB, CY, MOST_PRESSES, MOVE, answer, press

HERE = Path(__file__).parent
MONDAY, TUESDAY, WEDNESDAY = (datetime(2026, 3, day, 18, tzinfo=UTC).timestamp() for day in (9, 10, 11))
AN_HOUR_LATER = WEDNESDAY + 3600
GAME_NIGHT, LEAGUE, WEEKLY = 1, 2, 3
REVIEW = "ch:review:"
UNHURRIED = {
    "CARDHALL_PRESSES_PER_SECOND": "1000",
    "CARDHALL_REQUESTS_PER_SECOND": "1000",
    "CARDHALL_COMPUTER_PAUSE": "0",
}


@asynccontextmanager
async def running_at(moment, discord, folder, **settings):
    # The release has no `back_then`, so it is found here. The bot is always found under ROOT.
    settings |= UNHURRIED | {"PYTHONPATH": os.pathsep.join(map(str, (ROOT, HERE)))}
    async with connected(discord, folder, "back_then", str(moment), "run", **settings) as bot:
        yield bot
    assert " ERROR " not in bot.stderr and "Traceback" not in bot.stderr, bot.stderr


@asynccontextmanager
async def opened_at(moment, database):
    """With no search workers, a review can come only from the database."""
    sessions = await Sessions.open(settings_for(database, search_workers=0), Clock(lambda: moment))
    try:
        yield sessions
    finally:
        await sessions.close()


async def play(discord, hands, presses=MOST_PRESSES):
    """Presses at random in these hands. Says whether the table has ended."""

    def having(prefix):
        return [discord.messages[hand.id] for hand in hands if discord.messages[hand.id].buttons(prefix)]

    chance = random.Random(0)
    for _ in range(presses):
        await until(lambda: having(MOVE) or having(REVIEW))
        if having(REVIEW):
            return True
        hand = having(MOVE)[0]
        await answer(discord.press(hand.viewer, hand, chance.choice(hand.buttons(MOVE))))
    return False


def public(discord, prefix):
    return [each for each in discord.messages.values() if not each.viewer and each.buttons(prefix)]


async def readings(sessions, server_id, table_ids, reviewed_id):
    """In plain values, as JSON holds them."""
    found = await evening.readings(sessions, server_id, table_ids)
    for event_id in (GAME_NIGHT, LEAGUE, WEEKLY):
        found[f"event {event_id}"] = _event(await sessions.events.overview(event_id, server_id))
    ann = Person(server_id, ANN, "")
    for span in ("today", "yesterday", "month"):
        board = await sessions.daily.boards.board(ann, Span(span))
        found[f"daily {span}"] = [
            board.day and _fields(board.day, "day previous timezone ends_at game par closed"),
            [_fields(each, "place user_id name figure") for each in board.entries],
            _fields(board, "best_table own_table"),
        ]
    for user_id in (ANN, BOB, CY):
        streak = await sessions.daily.boards.streak(server_id, user_id)
        preferences = await sessions.people.preferences(user_id)
        found[f"streak {user_id}"] = _fields(streak, "present best")
        found[f"titles {user_id}"] = (await sessions.records.stats(ann, user_id)).titles
        found[f"alerts {user_id}"] = await sessions.alerts.of(Person(server_id, user_id, ""))
        found[f"settings {user_id}"] = _fields(preferences, "full_text invitations language")
    rules = await sessions.servers.house_rules(server_id)
    found["house rules"] = _fields(
        rules, "clock stakes threads channels season timezone open_events language"
    )
    review = (await sessions.reviews.of(reviewed_id, ann, None)).review
    found["review"] = _fields(review, "chances sound luck")
    found["mistakes"] = [_fields(each, "step played better chances") for each in review.mistakes]
    return json.loads(json.dumps(found))


def _event(overview):
    event = overview.event
    return [
        _fields(event, "name channel_id organiser_id phase"),
        _fields(event.plan, "game options clock pace rounds weekly_from"),
        _fields(event.progress, "since until starts_at rounds threads"),
        [_fields(each, "user_id name computer presence place points") for each in event.entrants],
        [(each.place, each.entrant.user_id, float(each.points), each.wins) for each in overview.scores],
        [(slot.round, slot.position, each.id, each.live) for slot, each in sorted(overview.tables.items())],
    ]


def _fields(value, names):
    """By name, so that a field that is added later changes no reading."""
    return {name: getattr(value, name) for name in names.split()}


class _Club:
    """`named` has the messages that the tests come back to."""

    def __init__(self, discord, folder):
        self.discord, self.folder, self.named = discord, folder, {}
        self.server_id = discord.add_server()
        self.channels = [discord.add_channel(self.server_id) for _ in range(3)]

    @asynccontextmanager
    async def meeting(self, moment):
        async with running_at(moment, self.discord, self.folder) as bot:
            await asyncio.sleep(4)
            yield
            await until(lambda: not self.stored("SELECT day FROM daily_days WHERE par IS NULL"))
            await asyncio.sleep(3)
            bot.child.terminate()
            await bot.exit_code()

    def stored(self, sql):
        return query(self.folder / DATABASE, sql)

    async def slash(self, person, command, channel=0, **options):
        return await answer(self.discord.slash(person, self.channels[channel], command, **options))

    async def daily(self, person, presses=MOST_PRESSES):
        hand = await self.slash(person, "daily")
        assert await play(self.discord, [hand], presses) == (presses == MOST_PRESSES)
        return hand

    async def event(self, *people, **options):
        post = await self.slash(ANN, "event create", **options)
        for person in people:
            await press(self.discord, person, post, "ch:eventjoin:")
        return post

    async def start(self, post, tables=1):
        """Gives the hands at each of the event's tables."""
        [(latest,)] = self.stored("SELECT max(id) FROM tables")
        self.discord.press(ANN, post, post.buttons("ch:eventstart:")[0])
        return [await self.hands(latest + 1 + number) for number in range(tables)]

    async def hands(self, table_id):
        button = f"ch:hand:{table_id}"
        await until(lambda: public(self.discord, button))
        seated = self.stored(f"SELECT user_id FROM seats WHERE table_id = {table_id} ORDER BY seat")
        table = public(self.discord, button)[0]
        return [await press(self.discord, person, table, button) for (person,) in seated]

    async def choose_settings(self):
        await self.slash(ANN, "admin timezone", zone="Europe/Berlin")
        await self.slash(ANN, "admin clock", clock="relaxed")
        await self.slash(ANN, "admin stakes", enabled=False)
        await self.slash(ANN, "admin events", anyone=False)
        await self.slash(ANN, "admin language", language="de")
        await self.slash(ANN, "admin daily", enabled=True)
        menus = self.named["settings"] = await self.slash(CY, "settings")
        for name, value in {"full_text": "on", "invitations": "off", "language": "fr"}.items():
            await answer(self.discord.press(CY, menus, f"ch:setting:0:{name}", value))
        alerts = self.named["alerts"] = await press(
            self.discord, CY, await self.slash(CY, "tables"), "ch:alerts:"
        )
        for game in ("havoc", "conquest"):
            await press(self.discord, CY, alerts, f"ch:alerts:0:{game}:on")

    async def hold_a_game_night(self):
        post = await self.event(ANN, BOB, CY, game="havoc", rounds=1, name="Tea & 'biscuits'")
        (hands,) = await self.start(post)
        assert await play(self.discord, hands)
        self.named["game night"] = post
        return next(hand for hand in hands if hand.viewer == ANN)

    async def review(self, hand):
        """Leaves one message at the chart, and another at the first second try."""
        await until(lambda: self.discord.messages[hand.id].buttons(REVIEW))
        chart = self.named["review"] = await press(self.discord, ANN, hand, REVIEW)
        await until(lambda: self.discord.messages[chart.id].buttons("ch:retryback:"))
        again = await press(self.discord, ANN, hand, REVIEW)
        self.named["second try"] = await press(self.discord, ANN, again, "ch:retryback:")

    async def begin_a_league(self):
        post = await self.event(ANN, BOB, CY, channel=1, game="jh_duel", rounds=2, pace="slow", name="Liga")
        first, second = await self.start(post, tables=2)
        assert await play(self.discord, first)
        assert not await play(self.discord, second, 6)
        self.named |= {"league": post, "league hand 1": second[0], "league hand 2": second[1]}

    async def leave_a_table_in_play(self):
        table = await self.slash(BOB, "play", channel=2, game="havoc", computer="normal", options="cards=39")
        hand = await self.message_after(table)
        assert not await play(self.discord, [hand], 4)
        self.named["hand"] = hand

    async def invite_bob(self):
        options = [
            {"name": "game", "type": 3, "value": "conquest"},
            {"name": "opponent", "type": 6, "value": str(BOB)},
        ]
        resolved = {"users": {str(BOB): payloads.user(BOB)}, "members": {str(BOB): payloads.member(BOB)}}
        data = {"id": "1", "type": 1, "name": "play", "options": options, "resolved": resolved}
        lobby = self.named["lobby"] = await answer(
            self.discord.interact(ANN, self.channels[2], COMMAND, data)
        )
        self.named["invitation"] = await self.message_after(lobby)

    async def message_after(self, earlier):
        def later():
            messages = self.discord.messages.values()
            return [
                each for each in messages if each.channel_id == earlier.channel_id and each.id > earlier.id
            ]

        await until(later)
        return later()[0]


async def _week(club):
    async with club.meeting(MONDAY):
        await club.choose_settings()
        await club.daily(ANN)
        await club.daily(BOB)
        await club.review(await club.hold_a_game_night())
    async with club.meeting(TUESDAY):
        await club.daily(ANN)
        await club.begin_a_league()
    async with club.meeting(WEDNESDAY):
        club.named["daily result"] = await club.daily(BOB)
        club.named["daily hand"] = await club.daily(ANN, presses=6)
        club.named["weekly"] = await club.event(ANN, BOB, game="havoc", starts="friday 8pm", repeat=True)
        await club.leave_a_table_in_play()
        await club.invite_bob()


def _dump(database):
    with closing(sqlite3.connect(database)) as stored:
        stamps = [
            f"PRAGMA {name} = {stored.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("application_id", "user_version")
        ]
        return "\n".join([*stored.iterdump(), *stamps, ""])


async def _make(folder):
    async with Loopback(
        Conditions(latency=0.002, channel_requests=1000, requests_a_second=10_000)
    ) as discord:
        await _week(club := _Club(discord, folder))
    (HERE / "week.sql").write_text(_dump(folder / DATABASE), "utf-8")
    named = {name: message.id for name, message in club.named.items()}
    kept = [m for m in discord.messages.values() if not m.viewer or m.id in named.values()]
    table_ids = [table_id for (table_id,) in club.stored("SELECT id FROM tables ORDER BY id")]
    [(reviewed_id,)] = club.stored("SELECT table_id FROM reviews")
    async with opened_at(AN_HOUR_LATER, folder / DATABASE) as sessions:
        read = await readings(sessions, club.server_id, table_ids, reviewed_id)
    saved = {
        "server": club.server_id,
        "tables": table_ids,
        "reviewed": reviewed_id,
        "named": named,
        "messages": [[m.id, m.channel_id, m.viewer, m.flags, m.buttons()] for m in kept],
        "readings": read,
    }
    (HERE / "week.json").write_text(json.dumps(saved, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(_make(Path(scratch)))
