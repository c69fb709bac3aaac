import asyncio
import csv
import io
import threading
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.events import Cause, Pace, Phase, Presence
from bot.runtime import searching
from bot.runtime.clock import DAY
from bot.runtime.recent import Recent
from bot.sessions.events import Manager, refusals, rounds
from bot.sessions.events.planning import EventWishes
from bot.sessions.events.timetable import BREAK
from bot.sessions.refusals import NoHints
from bot.storage import events as stored_events
from bot.storage import timers as stored_timers
from bot.storage.tables import tables as stored_tables
from bot.table import Closure, Person, TurnClock
from games.registry import GAMES, find_game
from tests.bot.hall import ANN, BOB, CHANNEL, CY, DEE, SERVER

HOST = Manager(Person(SERVER, 99, "Olga"))
DIGITS = {ANN: 9, BOB: 7, CY: 5, DEE: 3}


class Night:
    def __init__(self, hall):
        self.hall = hall

    @property
    def events(self):
        return self.hall.sessions.events

    async def create(self, *people, game="tally", **wishes):
        self.id = (await self.events.create(HOST, CHANNEL, find_game(game), EventWishes(**wishes))).id
        for person in people:
            await self.events.join(self.id, person)

    async def start(self, *people, computers=0, **wishes):
        await self.create(*people, **wishes)
        for _ in range(computers):
            await self.events.add_computer(self.id, HOST)
        await self.events.start(self.id, HOST)
        await self.hall.wait()

    async def get(self):
        return await self.events.store.get(self.id)

    async def live_tables(self):
        return [table.id for table in (await self.events.overview(self.id)).tables.values() if table.live]

    async def seated(self):
        return [(await self.hall.get(table_id)).present for table_id in await self.live_tables()]

    async def play_round(self, digits=DIGITS):
        for table_id in await self.live_tables():
            await self.hall.finish(table_id, digits)

    async def points(self):
        return {score.entrant.name: score.points for score in (await self.events.overview(self.id)).scores}

    async def restart(self, downtime=0):
        await self.hall.crash(downtime)
        await self.hall.sessions.timers.start()
        await self.hall.wait()


@pytest.fixture
def night(hall):
    return Night(hall)


def ids(*people):
    return {person.user_id for person in people}


async def test_a_night_runs_itself_to_a_champion_whose_title_is_kept(hall, night):
    await night.start(ANN, BOB, CY, DEE, rounds=2, name="=Friday")
    await night.play_round()
    assert (await night.get()).phase is Phase.BREAK
    await hall.wait(BREAK)
    await night.play_round(DIGITS | {BOB: 1})
    assert await night.points() == {"Ann": 24, "Cy": 12, "Bob": 8, "Dee": 4}
    assert [champion.name for champion in (await night.get()).champions] == ["Ann"]
    assert [(await hall.records.stats(ANN, each.user_id)).titles for each in (ANN, CY)] == [1, 0]
    assert await hall.query("SELECT count(*) FROM results WHERE rating IS NOT NULL") == [(8,)]
    exported = csv.DictReader(
        io.StringIO((await hall.records.export_events(SERVER)).content.decode("utf-8-sig"))
    )
    assert [(row["event_name"], row["name"], row["place"], row["points"]) for row in exported][:2] == [
        ("'=Friday", "Ann", "1", "24"),
        ("'=Friday", "Cy", "2", "12"),
    ]


@pytest.mark.parametrize("game", GAMES)
async def test_every_game_can_be_an_event_of_one_person_and_computers(hall, night, game):
    await night.start(ANN, game=game, computers=7, rounds=1)
    (table_id,) = await night.live_tables()
    assert (await hall.get(table_id)).options == GAMES[game].options().changed(GAMES[game].event_options)
    with pytest.raises(NoHints):
        await hall.play.hint(table_id, ANN, 0)
    await hall.finish(table_id)
    assert (await night.get()).phase is Phase.FINISHED
    assert sum(score.points for score in (await night.events.overview(night.id)).scores) == 48


async def test_people_join_late_and_withdraw_between_rounds(hall, night):
    await night.start(ANN, BOB, CY)
    await night.events.join(night.id, DEE)
    await night.events.withdraw(night.id, BOB)
    assert await night.seated() == [ids(ANN, BOB, CY)]
    await night.play_round()
    await hall.wait(BREAK)
    assert await night.seated() == [ids(ANN, CY, DEE)]
    await night.play_round()
    await hall.wait(BREAK)
    with pytest.raises(refusals.NoRoundLeft):
        await night.events.join(night.id, BOB)
    with pytest.raises(refusals.NoRoundToLeave):
        await night.events.withdraw(night.id, ANN)


@pytest.mark.parametrize("comes_back", [False, True])
async def test_someone_absent_for_a_round_is_seated_again_only_if_they_ask(hall, night, comes_back):
    await night.start(ANN, BOB, CY)
    (table_id,) = await night.live_tables()
    while (table := await hall.get(table_id)).live:
        idle = table.players[table.awaited[0]].user_id == CY.user_id
        await (hall.wait(10) if idle else hall.turns(table_id, 1, DIGITS))
    if comes_back:
        await night.events.join(night.id, CY)
    await hall.wait(BREAK)
    assert await night.seated() == [ids(ANN, BOB, CY) if comes_back else ids(ANN, BOB)]


async def test_only_those_who_check_in_are_seated_and_a_fresh_join_needs_none(hall, night):
    await night.create(ANN, BOB, starts="in 2 hours")
    await hall.wait(100 * 60)
    await night.events.join(night.id, CY)
    await hall.wait(10 * 60)
    assert {each.name for each in (await night.get()).to_check_in} == {"Ann", "Bob"}
    await night.events.join(night.id, ANN)
    await night.restart()
    await hall.wait(10 * 60)
    assert await night.seated() == [ids(ANN, CY)]


async def test_start_now_asks_those_who_joined_long_ago_and_starts_when_they_have_answered(hall, night):
    await night.create(ANN, BOB)
    await hall.wait(31 * 60)
    assert (await night.events.start(night.id, HOST)).phase is Phase.CHECK_IN
    for person in (ANN, BOB):
        assert await night.seated() == []
        await night.events.join(night.id, person)
        await hall.wait()
    assert await night.seated() == [ids(ANN, BOB)]


@pytest.mark.parametrize(("starts", "cause"), [("in 20 minutes", Cause.TOO_FEW), ("", Cause.NEVER_STARTED)])
async def test_an_event_that_cannot_start_is_called_off_with_its_cause(hall, night, starts, cause):
    await night.create(ANN, starts=starts)
    with pytest.raises(refusals.TooFewEntrants):
        await night.events.start(night.id, HOST)
    await hall.wait(DAY)
    event = await night.get()
    assert (event.phase, event.progress.cause) == (Phase.CALLED_OFF, cause)


async def test_a_start_that_is_just_missed_asks_everyone_whether_they_are_still_there(hall, night):
    await night.create(ANN, BOB, CY, starts="in 20 minutes")
    await night.restart(downtime=40 * 60)
    assert len((await night.get()).to_check_in) == 3
    for person in (ANN, BOB):
        await night.events.join(night.id, person)
    await hall.wait(3 * 60 + 1)
    assert await night.seated() == [ids(ANN, BOB)]


@pytest.mark.parametrize("outage", ["disconnected", "down"])
async def test_an_outage_takes_nothing_from_a_check_in(hall, night, outage):
    await night.create(ANN, BOB, CY, starts="in 2 hours")
    await hall.wait(110 * 60 + 1)
    if outage == "down":
        await night.restart(downtime=9.5 * 60)
    else:
        hall.sessions.uptime.stop(outage)
        await hall.wait(12 * 60)
        hall.sessions.uptime.resume(outage)
    await hall.wait(9 * 60)
    for person in (ANN, BOB):
        await night.events.join(night.id, person)
    assert await night.seated() == []
    await hall.wait(61)
    assert await night.seated() == [ids(ANN, BOB)]


async def test_an_outage_that_outlasts_everyones_patience_takes_the_blame(hall, night):
    await night.create(ANN, BOB, starts="in 2 hours")
    await hall.wait(109 * 60)
    hall.sessions.uptime.stop("disconnected")
    await hall.wait(3600)
    assert (await night.get()).progress.cause is Cause.DOWNTIME


async def test_an_outage_takes_nothing_from_a_break_or_from_the_wait_to_be_started(hall, night):
    await night.start(ANN, BOB, CY)
    await night.play_round()
    await night.restart(downtime=600)
    assert (await night.get()).phase is Phase.BREAK
    await hall.wait(BREAK)
    assert (await night.get()).phase is Phase.ROUND
    await night.create(DEE)
    await night.restart(downtime=2 * DAY)
    await hall.wait(DAY - 60)
    assert (await night.get()).phase is Phase.OPEN


class Gate:
    """Holds up one step of a round's start, until the test has pressed something."""

    def __init__(self, night, monkeypatch, step):
        self.reached, self.opened = threading.Event(), threading.Event()
        seat_round = rounds.seat_round

        def wait():
            self.reached.set()
            assert self.opened.wait(5)
            return {}

        if step == "seating":
            monkeypatch.setattr(
                rounds, "seat_round", lambda *args, **more: wait() or seat_round(*args, **more)
            )
        else:
            monkeypatch.setattr(night.events._rounds, "_make_threads", lambda *_: asyncio.to_thread(wait))
        self.night = night

    async def during_the_start(self, press):
        starting = asyncio.create_task(self.night.events.start(self.night.id, HOST))
        await asyncio.to_thread(self.reached.wait, 5)
        await press
        self.opened.set()
        await starting


@pytest.mark.parametrize(("step", "seated"), [("seating", (ANN, BOB, CY)), ("threads", (ANN, BOB))])
async def test_a_join_waits_for_neither_the_seating_nor_the_threads(night, monkeypatch, step, seated):
    await night.create(ANN, BOB)
    await Gate(night, monkeypatch, step).during_the_start(night.events.join(night.id, CY))
    assert await night.seated() == [ids(*seated)]
    assert len((await night.get()).entered) == 3


@pytest.mark.parametrize("step", ["seating", "threads"])
async def test_an_event_that_is_cancelled_as_it_starts_deals_nothing(hall, night, monkeypatch, step):
    await night.create(ANN, BOB)
    await Gate(night, monkeypatch, step).during_the_start(night.events.cancel(night.id, HOST))
    assert (await night.get()).progress.cause is Cause.CANCELLED
    assert await hall.query("SELECT count(*) FROM tables") == [(0,)]


async def test_computers_tables_are_played_off_the_event_loop(hall, night, monkeypatch):
    threads, choose = set(), searching.choose
    monkeypatch.setattr(
        searching, "choose", lambda *args: threads.add(threading.current_thread()) or choose(*args)
    )
    await night.start(ANN, computers=11)
    assert await hall.query("SELECT count(*) FROM tables WHERE status = 'finished'") == [(2,)]
    assert threads
    assert threading.main_thread() not in threads


async def test_a_start_that_is_long_past_is_called_off(night):
    await night.create(ANN, BOB, starts="in 20 minutes")
    await night.restart(downtime=51 * 60)
    assert (await night.get()).progress.cause is Cause.DOWNTIME


async def test_a_break_that_downtime_made_hours_long_ends_the_night_as_it_stands(night):
    await night.start(ANN, BOB, CY)
    await night.play_round()
    await night.restart(downtime=3 * 3600)
    event = await night.get()
    assert (event.progress.cause, [each.name for each in event.champions]) == (Cause.DOWNTIME, ["Ann"])


async def test_at_the_rounds_limit_stand_ins_finish_and_nobody_forfeits_and_downtime_is_free(hall, night):
    await night.start(ANN, BOB, CY, DEE)
    (table_id,) = await night.live_tables()
    await night.restart(downtime=3600)
    # Twenty-five minutes hold twelve turns of 118 seconds, and part of the next.
    for _ in range(12):
        await hall.wait(118)
        await hall.turns(table_id, 1, DIGITS)
    assert (await hall.get(table_id)).live
    await hall.wait(84)
    table = await hall.get(table_id)
    assert table.played_out
    assert not any(result.leaver for result in table.results)
    assert await night.points() == {"Ann": 12, "Bob": 8, "Cy": 4, "Dee": 0}


async def test_a_table_that_an_admin_closes_shares_its_points_and_does_not_hold_the_round(hall, night):
    await night.start(ANN, BOB, CY, rounds=1)
    await hall.sessions.tables.close(*await night.live_tables(), Closure.ADMIN)
    await hall.wait()
    assert await night.points() == {"Ann": 6, "Bob": 6, "Cy": 6}
    assert len((await night.get()).champions) == 3


class Killed(Exception):
    pass


@pytest.mark.parametrize("writes_before_the_kill", range(10))
async def test_a_kill_at_any_write_between_rounds_gives_one_table_a_pairing_and_its_points_once(
    hall, night, monkeypatch, errors_logged, writes_before_the_kill
):
    people = {Person(SERVER, 200 + n, f"P{n}"): n for n in range(9)}
    await night.start(*people, rounds=2)
    *others, last = await night.live_tables()
    for table_id in others:
        await hall.finish(table_id, people)
    writes = []

    def dying(write):
        async def counted(*arguments):
            writes.append(write.__name__)
            if len(writes) > writes_before_the_kill:
                raise Killed
            return await write(*arguments)

        return counted

    with monkeypatch.context() as patch:
        for module, name in [
            (stored_events, "update"),
            (stored_tables, "insert"),
            (stored_timers, "write"),
            (stored_timers, "spend"),
        ]:
            patch.setattr(module, name, dying(getattr(module, name)))
        await hall.finish(last, people)
        await hall.wait(BREAK)
    assert bool(errors_logged) == (len(writes) > writes_before_the_kill)
    assert errors_logged or writes_before_the_kill >= 6
    errors_logged.clear()
    await night.restart()
    await hall.wait(BREAK)
    assert sorted(user for table in await night.seated() for user in table) == sorted(ids(*people))
    await night.play_round(people)
    pairings = sum(len(each.tables) for each in (await night.get()).progress.rounds)
    assert await hall.query("SELECT count(*) FROM tables") == [(pairings,)]
    # Every table gives 6 points a seat.
    assert sum((await night.points()).values()) == 2 * 9 * 6
    assert (await night.points())["P8"] == 24


async def test_a_league_deals_every_round_at_once_outside_the_limits_and_closes_on_its_date(hall, night):
    hall.settings.tables_per_person = hall.settings.tables_per_channel = 1
    await night.start(ANN, BOB, CY, DEE, game="conquest", pace=Pace.SLOW)
    assert len({frozenset(table) for table in await night.seated()}) == 6
    assert {(await hall.get(each)).clock for each in await night.live_tables()} == {TurnClock.RELAXED}
    await hall.lobby(ANN)
    for _day in range(14):
        assert (await night.get()).live
        for table_id in await night.live_tables():
            await hall.move(
                table_id,
                "hold"
                if "hold" in (table := await hall.get(table_id)).play.legal(table.awaited[0])
                else None,
            )
        await hall.wait(DAY - 60)
    await hall.wait(14 * 60)
    assert (await night.get()).phase is Phase.FINISHED
    assert sum((await night.points()).values()) == 6 * 12


async def test_a_weekly_event_keeps_its_local_time_and_stops_after_three_empty_weeks(hall, night):
    # New York's clocks go forward on 14 March 2027.
    zone = ZoneInfo("America/New_York")
    await hall.sessions.servers.change_house_rules(SERVER, lambda rules: replace(rules, timezone=zone.key))
    await night.start(ANN, BOB, starts="friday 8pm", weekly=True, rounds=1)
    await night.play_round()
    starts = []
    while live := await night.events.live(SERVER):
        starts.append(f"{datetime.fromtimestamp(live[0].progress.starts_at, zone):%d %B %H:%M}")
        await hall.wait(live[0].progress.starts_at - hall.clock.now())
    assert starts == ["19 March 20:00", "26 March 20:00", "02 April 20:00"]


async def test_a_series_can_be_started_only_within_a_week_of_its_time(hall, night):
    await night.start(ANN, BOB, starts="in 2 hours", weekly=True, rounds=1)
    await night.play_round()
    (following,) = await night.events.live(SERVER)
    for person in (ANN, BOB):
        await night.events.join(following.id, person)
    with pytest.raises(refusals.WeekAhead):
        await night.events.start(following.id, HOST)
    await hall.wait(2 * 3600)
    assert (await night.events.start(following.id, HOST)).phase is Phase.CHECK_IN


@pytest.mark.parametrize(
    ("change", "is_admin", "goes_on"),
    [
        ({"channels": (CHANNEL.channel_id,)}, False, True),
        ({"channels": (404,)}, True, False),
        ({"open_events": False}, False, False),
        ({"open_events": False}, True, True),
    ],
)
async def test_a_series_ends_when_the_house_rules_would_refuse_it(hall, night, change, is_admin, goes_on):
    wishes = EventWishes(starts="in 2 hours", weekly=True)
    await night.events.create(Manager(ANN, is_admin), CHANNEL, find_game("tally"), wishes)
    await hall.sessions.servers.change_house_rules(SERVER, lambda rules: replace(rules, **change))
    await hall.wait(3 * 3600)
    assert [event.id for event in await night.events.live(SERVER)] == ([2] if goes_on else [])


async def test_only_the_organiser_or_an_admin_runs_it_and_a_removal_lasts(night):
    await night.create(ANN, BOB, starts="friday 8pm", weekly=True)
    for attempt in (night.events.start, night.events.cancel, night.events.add_computer):
        with pytest.raises(refusals.NotOrganiser):
            await attempt(night.id, Manager(ANN))
    with pytest.raises(refusals.NoSuchEvent):
        await night.events.cancel(night.id, Manager(Person(2, 99, "Olga"), is_admin=True))
    await night.events.remove(night.id, Manager(CY, is_admin=True), BOB.user_id)
    await night.restart()
    with pytest.raises(refusals.RemovedFromEvent):
        await night.events.join(night.id, BOB)
    await night.events.cancel(night.id, HOST)
    assert await night.events.live(SERVER) == []


async def test_tables_of_computers_alone_never_count_as_busy(hall, night, monkeypatch):
    most, put = [], Recent.put

    def noting(self, key, value):
        put(self, key, value)
        most.append(hall.sessions.capacity.busy_tables)

    monkeypatch.setattr(Recent, "put", noting)
    await night.start(ANN, computers=11)
    assert max(most) == 1


@pytest.mark.parametrize("before_table", [1, 2])
@pytest.mark.parametrize("person", DIGITS)
async def test_someone_forgotten_while_a_round_is_dealt_stays_forgotten(
    hall, night, monkeypatch, person, before_table
):
    deal, dealt = hall.sessions.tables.deal, []

    async def deal_too_late(*arguments):
        dealt.append(True)
        if len(dealt) == before_table:
            await hall.sessions.privacy.forget(person.user_id)
        return await deal(*arguments)

    monkeypatch.setattr(hall.sessions.tables, "deal", deal_too_late)
    await night.start(*DIGITS, game="conquest")
    others = ids(*DIGITS) - ids(person)
    for kept in ("people", "seats", "entrants"):
        stored = {row[0] for row in await hall.query(f"SELECT user_id FROM {kept}")}
        assert stored - {None, HOST.person.user_id} == others, kept


@pytest.mark.parametrize(
    "damage",
    [
        "plan = '{'",
        """plan = '{"game": "gone"}'""",
        """plan = '{"game": "havoc", "options": {"cards": 1}}'""",
        "progress = '[]'",
    ],
)
async def test_a_damaged_event_is_logged_once_and_troubles_nothing_else(hall, night, errors_logged, damage):
    await night.create(ANN, starts="in 1 hour")
    await night.create(BOB)
    await hall.sessions.database.writer.execute(f"UPDATE events SET {damage} WHERE id = 1")
    assert [event.id for event in await night.events.managed_by(HOST)] == [2]
    with pytest.raises(refusals.DamagedEvent):
        await night.events.join(1, BOB)
    await hall.wait(3600)
    await hall.sessions.privacy.server_removed(SERVER)
    assert [row[0] for row in await hall.query("SELECT phase FROM events")] == [Phase.CALLED_OFF.value] * 2
    assert [row[0] for row in await hall.query("SELECT kind FROM timers")] == ["erase server"]
    assert [record.getMessage()[:24] for record in errors_logged] == ["Event 1 cannot be loaded"]
    errors_logged.clear()


async def test_the_limits_on_events_and_entrants(hall, night):
    for _ in range(3):
        await night.create()
    with pytest.raises(refusals.TooManyEvents):
        await night.create()
    for _ in range(12):
        await night.events.add_computer(night.id, HOST)
    with pytest.raises(refusals.TooManyComputers):
        await night.events.add_computer(night.id, HOST)
    for number in range(188):
        await night.events.join(night.id, Person(SERVER, 1000 + number, f"Guest {number}"))
    with pytest.raises(refusals.EventFull):
        await night.events.join(night.id, ANN)
    await hall.sessions.servers.change_house_rules(SERVER, lambda rules: replace(rules, open_events=False))
    with pytest.raises(refusals.AdminsOnly):
        await night.events.create(Manager(ANN), CHANNEL, find_game("havoc"), EventWishes())


@pytest.mark.parametrize(
    ("wishes", "cause"),
    [
        ({"weekly": True}, "needs a time"),
        ({"weekly": True, "starts": "friday 8pm", "pace": Pace.SLOW}, "cannot repeat"),
        ({"clock": TurnClock.RELAXED}, "too long for one sitting"),
        ({"clock": TurnClock.FAST, "pace": Pace.SLOW}, "24 hours a turn"),
        ({"rounds": 6, "pace": Pace.SLOW}, "1 to 5 rounds"),
        ({"name": "n" * 61}, "at most 60"),
    ],
)
async def test_a_plan_that_cannot_work_is_refused_with_its_cause(hall, night, wishes, cause):
    with pytest.raises(refusals.BadPlan, match=cause):
        await night.create(**wishes)
    assert await hall.query("SELECT count(*) FROM events") == [(0,)]


async def test_someone_forgotten_is_nameless_and_not_seated_again_and_so_is_their_event(hall, night):
    await night.start(ANN, BOB, CY, name="Olga's birthday")
    await night.play_round()
    for person in (ANN, HOST.person):
        await hall.sessions.privacy.forget(person.user_id)
    await hall.wait(BREAK)
    event = await night.get()
    assert (event.name, event.organiser_id, event.entrants[0].presence) == ("", None, Presence.WITHDRAWN)
    assert await night.points() == {"Forgotten player": 12, "Bob": 6, "Cy": 0}
    assert await night.seated() == [ids(BOB, CY)]
    assert await hall.query("SELECT count(*) FROM entrants WHERE user_id = 101") == [(0,)]


async def test_being_forgotten_undoes_no_removal_and_piles_up_no_rows(hall, night):
    await night.create(ANN, BOB, CY)
    await night.events.remove(night.id, HOST, BOB.user_id)
    await hall.sessions.privacy.forget(BOB.user_id)
    with pytest.raises(refusals.RemovedFromEvent):
        await night.events.join(night.id, BOB)
    for _ in range(3):
        await hall.sessions.privacy.forget(ANN.user_id)
        await night.events.join(night.id, ANN)
    assert await hall.query("SELECT user_id FROM entrants ORDER BY number") == [(101,), (None,), (103,)]
    assert [each.name for each in (await night.get()).entered] == ["Ann", "Cy"]
    assert (await night.events.cancel(night.id, HOST)).progress.barred == ()


async def test_nobody_inherits_the_points_of_someone_who_was_forgotten(hall, night):
    await night.start(ANN, BOB, CY)
    await night.play_round()
    await hall.sessions.privacy.forget(ANN.user_id)
    await night.events.join(night.id, DEE)
    assert await night.points() == {"Forgotten player": 12, "Bob": 6, "Cy": 0, "Dee": 0}


async def test_a_removed_servers_events_are_erased_with_it(hall, night):
    await night.start(ANN, BOB)
    await night.events.channel_gone(SERVER)
    await hall.sessions.privacy.server_removed(SERVER)
    await hall.wait(30 * DAY)
    for table in ("events", "entrants", "timers"):
        assert await hall.query(f"SELECT count(*) FROM {table}") == [(0,)]
