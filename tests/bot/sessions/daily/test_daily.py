from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from bot.sessions.daily import challenge, days
from bot.sessions.daily.announcing import Announcement
from bot.sessions.daily.boards import Span, Streak
from bot.sessions.daily.refusals import AlreadyAttempted, DamagedDay, NoDownloadYet, StillSecret
from bot.sessions.playing.replies import answered, fixed_move
from bot.sessions.records import BoardQuery
from bot.sessions.refusals import WrongChannel
from bot.table import Closure, Status
from bot.ui.screens.daily import announcement_screen
from games.computer.levels import Level
from games.core.playthrough import Playthrough
from games.registry import find_game
from tests.bot.hall import ANN, BOB, CHANNEL, CY, DEE, SERVER

HOUR, DAY = 3600, 24 * 3600


@pytest.fixture(autouse=True)
def quick_par(monkeypatch, request):
    """The first legal move stands in for `hard`, except where par is what is tested."""
    if "par" not in request.node.name.split("_"):
        monkeypatch.setattr(
            "bot.sessions.daily.par.fixed_move", lambda play, seat, _: next(iter(play.legal(seat)))
        )


async def begin(hall, person):
    return await hall.sessions.daily.table_for(person, CHANNEL)


async def played(hall, person):
    return await hall.sessions.daily.boards.result(await hall.finish((await begin(hall, person)).id))


async def streak(hall, person):
    return await hall.sessions.daily.boards.streak(SERVER, person.user_id)


async def set_rules(hall, **changes):
    await hall.sessions.servers.change_house_rules(SERVER, lambda rules: replace(rules, **changes))


async def wait_until(hall, *moment):
    await hall.wait(datetime(*moment, tzinfo=UTC).timestamp() - hall.clock.time)


async def set_leads(hall, result, leads):
    for person, lead in leads.items():
        await hall.sessions.database.writer.execute(
            "UPDATE daily_attempts SET lead = :lead WHERE user_id = :user AND day = :day",
            {"lead": lead, "user": person.user_id, "day": result.day.day},
        )


async def board(hall, span):
    entries = (await hall.sessions.daily.boards.board(ANN, span)).entries
    return [(entry.place, entry.name, entry.figure) for entry in entries]


def test_the_computers_answer_as_they_were_recorded_to_on_any_machine():
    box = find_game("havoc")
    play = Playthrough.deal(box, challenge.options_of(box), 3, bytes(32))
    while play.to_move:
        play = answered(play.play(0, next(iter(play.legal(0)))), 0)
    assert (
        " ".join(code for seat, code in play.moves if seat)
        == "E2 B4 E3 C9 E5 D11 F10 D10 F4 B12 A7 C12 F11 D12 A9 E12 A3 E6 F1-F12 B1-F7"
    )


async def test_each_server_has_its_own_deal(hall):
    here, elsewhere = await begin(hall, ANN), await begin(hall, replace(ANN, server_id=2))
    assert here.play.seed == (await begin(hall, BOB)).play.seed != elsewhere.play.seed


async def test_a_crash_after_a_move_finds_the_replies_stored_with_it(hall):
    table = await begin(hall, ANN)
    await hall.play.step(table.id, ANN, 0, (next(iter(table.play.legal(0))),))
    await hall.crash()
    assert [seat for seat, _code in (await begin(hall, ANN)).play.moves] == [0, 1, 2]


async def test_the_result_is_the_lead_over_the_better_computer_and_the_turns_add_up_to_it(hall):
    result = await played(hall, ANN)
    own, *others = result.table.play.outcome.scores
    assert result.lead == own - max(others) == sum(result.swings)


@pytest.mark.parametrize("workers", [0, 1])
async def test_par_is_what_hard_scores_from_the_same_seat(hall, workers):
    hall.sessions.computers.pool.workers = workers
    result = await played(hall, ANN)
    play = challenge.dealt(result.day)
    while play.to_move:
        play = answered(play.play(0, fixed_move(play, 0, Level.HARD)), 0)
    own, *others = play.outcome.scores
    assert result.day.par == own - max(others)


async def test_the_board_asks_again_for_a_figure_that_the_pool_failed_to_give(hall, monkeypatch):
    with monkeypatch.context() as failing:
        failing.setattr("bot.sessions.daily.par.fixed_move", lambda *_: None)
        await played(hall, ANN)
        await hall.wait(1)
    assert (await hall.sessions.daily.boards.board(ANN, Span.TODAY)).day.par is None
    await hall.wait(1)
    assert (await hall.sessions.daily.boards.board(ANN, Span.TODAY)).day.par is not None


async def test_it_touches_no_record_and_no_limit(hall):
    await played(hall, ANN)
    assert (await hall.records.stats(ANN, ANN.user_id)).games == {}
    assert (await hall.records.history(SERVER, ANN.user_id, 0)).tables == []
    assert (await hall.records.leaderboard(ANN, BoardQuery())).last_result is None
    assert await hall.query("SELECT * FROM standings") == []
    for _ in range(hall.settings.tables_per_person):
        await hall.start(BOB, computers=1)
    assert (await begin(hall, BOB)).live


async def test_it_keeps_to_the_allowed_channels_and_outlives_its_own(hall):
    table = await begin(hall, ANN)
    await hall.sessions.servers.close_tables_in(SERVER, CHANNEL.channel_id)
    assert (await hall.get(table.id)).live
    await set_rules(hall, channels=(99,))
    with pytest.raises(WrongChannel):
        await begin(hall, BOB)


async def test_midnight_closes_an_unfinished_attempt_even_if_the_bot_was_down(hall):
    table = await begin(hall, ANN)
    await hall.restart(downtime=DAY)
    await hall.sessions.timers.start()
    await hall.wait()
    assert (await hall.get(table.id)).closure is Closure.DAY_OVER
    assert (await begin(hall, ANN)).play.seed != table.play.seed


async def test_a_game_that_ends_after_midnight_does_not_count(hall):
    table = await begin(hall, ANN)
    await hall.restart(downtime=DAY)
    result = await hall.sessions.daily.boards.result(await hall.finish(table.id))
    assert (result.lead, await streak(hall, ANN)) == (None, Streak(0, 0))


async def test_a_streak_stands_until_a_whole_day_is_missed(hall):
    await played(hall, ANN)
    await wait_until(hall, 2027, 3, 11, 23, 59)
    assert await streak(hall, ANN) == Streak(1, 1)
    assert (await played(hall, ANN)).streak == 2
    await wait_until(hall, 2027, 3, 13, 0, 1)
    assert await streak(hall, ANN) == Streak(0, 2)
    assert (await played(hall, ANN)).streak == 1


@pytest.mark.parametrize(("month", "day", "hours"), [(3, 28, 23), (10, 31, 25)])
async def test_a_streak_holds_when_the_clocks_change(hall, month, day, hours):
    await set_rules(hall, timezone="Europe/Berlin")
    await wait_until(hall, 2027, month, day - 1, 12)
    before = await played(hall, ANN)
    await hall.wait(before.day.ends_at - hall.clock.time + 1)
    during = await played(hall, ANN)
    assert during.day.date == date(2027, month, day)
    assert during.day.ends_at - before.day.ends_at == hours * HOUR
    await hall.wait(hours * HOUR)
    assert (await played(hall, ANN)).streak == 3


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
async def test_a_change_of_zone_gives_no_second_attempt_opens_no_seed_and_ends_no_streak(hall, zone):
    first = await played(hall, ANN)
    await set_rules(hall, timezone=zone)
    await wait_until(hall, 2027, 3, 10, 23, 59)
    assert (await begin(hall, ANN)).id == first.table.id
    with pytest.raises(NoDownloadYet):
        await hall.records.finished_table(first.table.id, SERVER, ANN.user_id, seed=True)
    await wait_until(hall, 2027, 3, 11, 0, 1)
    second = await played(hall, ANN)
    assert (second.day.date, second.streak) == (date(2027, 3, 11), 2)
    assert second.day.seed != first.day.seed


async def test_a_date_that_a_change_of_zone_skips_ends_no_streak(hall):
    await played(hall, ANN)
    await wait_until(hall, 2027, 3, 11, 15)
    await set_rules(hall, timezone="Pacific/Auckland")
    result = await played(hall, ANN)
    assert (result.day.date, result.streak) == (date(2027, 3, 12), 2)


async def test_a_day_whose_seed_is_out_stays_closed_if_the_machines_clock_goes_back(hall):
    first = await played(hall, ANN)
    await wait_until(hall, 2027, 3, 11, 0, 1)
    await hall.records.finished_table(first.table.id, SERVER, BOB.user_id, seed=True)
    hall.clock.time -= HOUR
    assert (await begin(hall, BOB)).play.seed != first.day.seed


@pytest.mark.parametrize("timers_ring_first", [True, False])
async def test_days_that_the_bot_was_down_for_end_no_streak(hall, timers_ring_first):
    await played(hall, ANN)
    await hall.crash(downtime=3 * DAY)
    if timers_ring_first:
        await hall.sessions.timers.start()
        await hall.wait(HOUR)
    assert await streak(hall, ANN) == Streak(1, 1)
    assert (await played(hall, ANN)).streak == 2


async def test_a_day_cut_off_from_discord_ends_no_streak_but_missing_the_next_does(hall):
    for person in (ANN, BOB):
        await played(hall, person)
    hall.sessions.uptime.stop("disconnected")
    await hall.wait(2 * DAY)
    hall.sessions.uptime.resume("disconnected")
    await hall.wait(HOUR)
    assert (await played(hall, ANN)).streak == 2
    await hall.wait(DAY)
    assert (await played(hall, BOB)).streak == 1


async def test_downtime_over_midnight_excuses_no_missed_day(hall):
    await played(hall, ANN)
    await hall.crash(downtime=13 * HOUR)
    await hall.sessions.timers.start()
    await hall.wait(DAY)
    assert (await played(hall, ANN)).streak == 1


@pytest.mark.parametrize(("timers_ring", "day_after"), [(False, 10), (True, 11)])
async def test_the_daily_recovers_with_a_clock_that_was_a_year_ahead(hall, timers_ring, day_after):
    hall.clock.time -= DAY
    await played(hall, ANN)
    await hall.restart(downtime=DAY)
    await played(hall, BOB)
    await hall.restart(downtime=366 * DAY)
    if timers_ring:
        await hall.sessions.timers.start()
    await played(hall, CY)
    await hall.restart(downtime=-366 * DAY)
    await hall.sessions.timers.start()

    result = await played(hall, ANN)
    assert (result.day.date, result.streak) == (date(2027, 3, day_after), 2)
    assert {name for _place, name, _points in await board(hall, Span.MONTH)} == {"Ann", "Bob"}
    await wait_until(hall, 2027, 3, day_after + 1, 12)
    assert (await played(hall, ANN)).streak == 3


async def test_announcements_recover_with_a_clock_that_was_a_year_ahead(hall):
    posted = []

    async def post(announcement):
        posted.append(announcement.today.date)
        return True

    await hall.sessions.daily.announcing.turn_on(ANN, CHANNEL)
    await hall.restart(downtime=366 * DAY)
    hall.sessions.daily.announcing.posters.append(post)
    await begin(hall, ANN)
    await hall.sessions.timers.start()
    await hall.wait()
    hall.clock.time -= 366 * DAY
    assert (await played(hall, ANN)).day.date == date(2027, 3, 11)
    await hall.wait(10 * DAY)
    assert posted == [date(2028, 3, 10), date(2027, 3, 12), date(2027, 3, 13), date(2027, 3, 14)]


async def test_a_clock_that_was_a_year_behind_loses_nothing(hall):
    first = await played(hall, ANN)
    await hall.restart(downtime=-365 * DAY)
    await played(hall, ANN)
    await hall.restart(downtime=365 * DAY)
    assert (await begin(hall, ANN)).id == first.table.id


@pytest.mark.parametrize(
    "damage",
    [
        "game = 'gone'",
        "game = 'tally'",
        "seed = substr(seed, 1, 5)",
        "timezone = 'Mars/Olympus'",
        "ends_at = 1e300",
        "ends_at = 0",
    ],
)
async def test_a_damaged_day_is_logged_once_and_troubles_nothing_else(hall, errors_logged, damage):
    await played(hall, ANN)
    await hall.wait(DAY)
    number = (await played(hall, BOB)).day.day
    await hall.sessions.database.writer.execute(
        f"UPDATE daily_days SET par = NULL, {damage} WHERE day = {number}"
    )
    row = f"SELECT game, seed, timezone, ends_at FROM daily_days WHERE day = {number}"
    stored = await hall.query(row)
    for person in (ANN, CY):
        with pytest.raises(DamagedDay):
            await begin(hall, person)
    today = await hall.sessions.daily.boards.board(ANN, Span.TODAY)
    assert [entry.name for entry in today.entries] == ["Bob"]
    assert "cannot read" in repr(announcement_screen(Announcement(10, today.day, None, [])).blocks)

    await hall.wait(DAY)
    assert [name for _place, name, _lead in await board(hall, Span.YESTERDAY)] == ["Bob"]
    assert [(await played(hall, person)).streak for person in (ANN, BOB, CY)] == [2, 2, 1]
    assert await hall.query(row) == stored
    await hall.sessions.privacy.erase_server(SERVER)
    assert await hall.query("SELECT * FROM daily_days") == []
    assert ["has a damaged" in record.getMessage() for record in errors_logged] == [True]
    errors_logged.clear()


async def test_giving_up_opens_nobody_elses_game_and_no_asker_means_no_sight(hall):
    anns = (await played(hall, ANN)).table
    await hall.play.leave((await begin(hall, BOB)).id, BOB)
    for asker in (BOB.user_id, None):
        with pytest.raises(StillSecret):
            await hall.records.finished_table(anns.id, SERVER, asker)
    await played(hall, CY)
    assert (await hall.records.finished_table(anns.id, SERVER, CY.user_id)).status is Status.FINISHED


async def test_ties_share_a_place_and_a_month_counts_days_finished_and_people_beaten(hall):
    results = [await played(hall, person) for person in (ANN, BOB, CY, DEE)]
    await set_leads(hall, results[0], {ANN: -3, BOB: 5, CY: 5, DEE: 9})
    await hall.sessions.unlisting.set_listed(DEE, False)
    assert await board(hall, Span.TODAY) == [(1, "Bob", 5), (1, "Cy", 5), (3, "Ann", -3)]
    await hall.wait(DAY)
    results = [await played(hall, person) for person in (ANN, BOB)]
    await set_leads(hall, results[0], {ANN: 1, BOB: 0})
    assert await board(hall, Span.YESTERDAY) == [(1, "Bob", 5), (1, "Cy", 5), (3, "Ann", -3)]
    assert await board(hall, Span.MONTH) == [(1, "Ann", 3), (1, "Bob", 3), (3, "Cy", 2)]
    await wait_until(hall, 2027, 4, 1, 0, 1)
    assert await board(hall, Span.MONTH) == []


async def test_those_who_beat_someone_keep_their_points_when_that_person_goes(hall):
    results = [await played(hall, person) for person in (ANN, BOB, CY)]
    await set_leads(hall, results[0], {ANN: 9, BOB: 5, CY: 1})
    await hall.sessions.privacy.forget(CY.user_id)
    await hall.sessions.bans.set_banned(BOB, True)
    assert await board(hall, Span.MONTH) == [(1, "Ann", 3)]


@pytest.mark.parametrize("start", [begin, played])
async def test_being_forgotten_erases_the_daily_but_gives_no_second_attempt(hall, start):
    await start(hall, ANN)
    await hall.sessions.privacy.forget(ANN.user_id)
    assert await board(hall, Span.TODAY) == []
    with pytest.raises(AlreadyAttempted):
        await begin(hall, ANN)
    await hall.wait(DAY)
    assert await hall.query("SELECT user_id, mark, streak FROM daily_attempts") == [(None, None, 0)]
    assert await hall.query("SELECT * FROM forgotten_seats") == []
    assert (await played(hall, ANN)).streak == 1


async def test_erasing_a_server_reaches_the_daily(hall):
    await played(hall, ANN)
    await hall.sessions.daily.announcing.turn_on(ANN, CHANNEL)
    await hall.sessions.privacy.erase_server(SERVER)
    for name in ("daily_days", "daily_attempts", "daily_channels", "timers"):
        assert await hall.query(f"SELECT * FROM {name}") == []


async def test_announcements_go_quiet_with_no_players_and_wake_with_one(hall):
    posted, answers = [], [False]

    async def post(announcement):
        posted.append(announcement.today.date.day)
        return answers.pop() if answers else True

    hall.sessions.daily.announcing.posters.append(post)
    await hall.sessions.daily.announcing.turn_on(ANN, CHANNEL)
    await hall.wait(10 * DAY)
    assert posted == [11, 11, 12, 13], "the first failed, and was tried again"
    assert await hall.query(f"SELECT * FROM timers WHERE kind = '{days.DAY_END}'") == []
    await played(hall, ANN)
    await hall.wait(DAY)
    assert posted[4:] == [21]
