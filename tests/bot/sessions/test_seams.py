"""Dealing from a specification, the end of a table inside its transaction, and stored timers."""

import asyncio

import pytest

from bot.runtime.timers import Timers
from bot.sessions.feature import Feature
from bot.sessions.records import scorekeeping
from bot.sessions.tables.specification import Specification
from bot.storage import timers
from bot.storage.timers import Timer
from bot.table import Player, TurnClock, Unrated
from tests import tally
from tests.bot.hall import ANN, BOB, SERVER

TIMER = Timer(SERVER, "bell", 7)


def specification(**changes):
    players = tuple(Player(person.user_id, person.name) for person in (BOB, ANN))
    return Specification(
        SERVER, 10, tally.BOX, tally.BOX.options(), TurnClock.FAST, players, bytes(32), **changes
    )


async def test_a_table_is_dealt_as_specified_announced_and_timed(hall):
    table = await hall.sessions.tables.deal(specification(origin="round 1", private=True))
    assert hall.announced == [table]
    await hall.restart()
    assert await hall.get(table.id) == table
    assert (await hall.on_turn(table.id), table.play.seed, table.private) == (BOB, bytes(32), True)
    assert await hall.sessions.posts.unsettled() == []
    await hall.wait(60)
    assert await hall.on_turn(table.id) == ANN


async def test_an_origin_is_dealt_once_however_often_it_is_asked_for(hall):
    dealt = await asyncio.gather(
        *(hall.sessions.tables.deal(specification(origin="round 1")) for _ in range(3))
    )
    assert {table.id for table in dealt} == {1}
    assert await hall.query("SELECT count(*) FROM tables") == [(1,)]


async def test_an_unrated_table_moves_no_standing(hall):
    table = await hall.sessions.tables.deal(specification(rated=False))
    table = await hall.finish(table.id, {ANN: 2})
    assert [result.unrated for result in table.results] == [Unrated.FRIENDLY] * 2
    assert await hall.query("SELECT count(*) FROM standings") == [(0,)]


async def test_a_subscriber_that_fails_takes_the_last_move_and_the_results_with_it(hall, monkeypatch):
    record, heard = scorekeeping.record, []

    async def failing_once(connection, table, now):
        heard.append(await record(connection, table, now))
        if len(heard) == 1:
            raise ZeroDivisionError
        return heard[-1]

    monkeypatch.setattr(scorekeeping, "record", failing_once)
    await hall.restart()
    table_id = await hall.start(ANN, BOB)
    with pytest.raises(ZeroDivisionError):
        await hall.finish(table_id)
    assert await hall.query("SELECT count(*) FROM results") == [(0,)]
    assert await hall.finish(table_id) == heard[1]
    assert await hall.query("SELECT count(*) FROM results") == [(2,)]


async def test_a_feature_is_called_at_each_point_of_its_life(hall):
    heard = []

    class Listening(Feature):
        def timer_handlers(self):
            return {TIMER.kind: self.ring}

        async def ring(self, timer):
            heard.append("timer")

        async def table_finished(self, connection, table, now):
            heard.append(("finished", len(table.results)))
            return table

        async def erase_person(self, connection, user_id):
            heard.append(("erased", user_id))

        async def channel_gone(self, server_id, channel_id=None):
            heard.append(("gone", channel_id))

        async def stop(self):
            heard.append("stopped")

    hall.sessions.add_feature(Listening(hall.sessions.core))
    await hall.played({ANN: 2, BOB: 1})
    await timers.write(hall.sessions.database.writer, TIMER, hall.clock.now())
    await hall.sessions.timers.start()
    await hall.wait()
    await hall.sessions.privacy.forget(ANN.user_id)
    await hall.sessions.channel_gone(SERVER, 10)
    await hall.sessions.wind_down()
    assert heard == [("finished", 2), "timer", ("erased", ANN.user_id), ("gone", 10), "stopped"]


@pytest.fixture
async def bell(hall):
    """Timers whose handler fails as often as it is told to, and a stored timer that is due in 100 seconds."""

    class Bell:
        rung, failures, start = [], 0, hall.clock.now()

        async def ring(self, timer):
            self.rung.append(hall.clock.now() - self.start)
            if len(self.rung) <= self.failures:
                raise ZeroDivisionError

        async def set(self, seconds):
            async with hall.sessions.database.transaction() as connection:
                await timers.write(connection, TIMER, seconds and self.start + seconds)

        async def wait(self, seconds):
            until = hall.clock.now() + seconds
            await self.timers.ringing.finish()
            while hall.clock.ring_next(until):
                await self.timers.ringing.finish()

    await hall.lobby(ANN)
    bell = Bell()
    bell.timers = Timers(hall.sessions.database, hall.clock, {"bell": bell.ring})
    await bell.set(100)
    return bell


@pytest.mark.parametrize(("moved_to", "rung"), [(100, [100]), (50, [50]), (150, [150]), (None, [])])
async def test_a_timer_rings_once_at_the_time_that_it_was_last_given(bell, moved_to, rung):
    await bell.timers.start()
    await bell.set(moved_to)
    bell.timers.watch(TIMER)
    await bell.wait(1000)
    assert bell.rung == rung


async def test_a_timer_that_fell_due_while_the_bot_was_down_rings_at_the_start(hall, bell):
    hall.clock.time += 500
    await bell.timers.start()
    await bell.wait(0)
    assert bell.rung == [500]
    assert await hall.query("SELECT count(*) FROM timers") == [(0,)]


async def test_a_timer_whose_handler_fails_rings_again(bell, errors_logged):
    bell.failures = 1
    await bell.timers.start()
    await bell.wait(1000)
    assert bell.rung == [100, 130]
    errors_logged.clear()


async def test_a_timer_of_another_process_is_left_alone(bell):
    await bell.timers.start(lambda server_id: server_id != SERVER)
    await bell.wait(1000)
    assert bell.rung == []
