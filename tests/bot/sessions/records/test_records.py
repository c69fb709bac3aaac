import csv
import io
from dataclasses import replace

import pytest

from bot.runtime.clock import DAY
from bot.sessions import refusals
from bot.sessions.records import BoardQuery
from bot.sessions.records.export import as_text
from bot.sessions.records.periods import Period
from bot.table import Person
from games.computer.levels import Level
from tests.bot.hall import ANN, BOB, CY, DEE, SERVER


@pytest.fixture
async def club(hall):
    """Wednesday 10 March: Ann beats Bob twice, then Ann and Cy share first place above Bob.

    Monday 15 March, in season 2: Bob beats Ann. Cy leaves Bob after the opening. Ann beats a computer.
    """
    await hall.played({ANN: 5, BOB: 1})
    await hall.played({ANN: 3, BOB: 2})
    await hall.played({ANN: 4, CY: 4, BOB: 0})
    await hall.wait(5 * DAY)
    await hall.sessions.servers.start_season(SERVER, 2)
    await hall.played({ANN: 1, BOB: 7})
    table_id = await hall.start(BOB, CY)
    await hall.turns(table_id, 8, {CY: 9})
    await hall.play.leave(table_id, CY)
    await hall.played({ANN: 2}, computer=Level.NORMAL)
    await hall.restart()
    return hall


async def by_wins(hall, **query):
    board = await hall.records.leaderboard(ANN, BoardQuery(by_rating=False, **query))
    return [(entry.rank, entry.name, entry.standing.wins, entry.standing.games) for entry in board.entries]


async def test_boards_by_wins_cover_their_periods_and_share_ranks(club):
    all_time = [(1, "Ann", 2, 4), (1, "Bob", 2, 5), (3, "Cy", 0, 2)]
    monday = [(1, "Bob", 2, 2), (2, "Ann", 0, 1), (2, "Cy", 0, 1)]
    assert await by_wins(club, period=Period.ALL) == await by_wins(club, period=Period.MONTH) == all_time
    assert await by_wins(club, period=Period.WEEK) == await by_wins(club, period=Period.SEASON) == monday
    assert await by_wins(club, period=Period.TODAY) == monday
    assert await by_wins(club, season=1) == [(1, "Ann", 2, 3), (2, "Cy", 0, 1), (3, "Bob", 0, 3)]
    assert await by_wins(club, ladder="normal") == [(1, "Ann", 1, 1)]
    assert await by_wins(club, game="havoc") == []
    await club.wait(DAY)
    assert await by_wins(club, period=Period.TODAY) == []
    await club.wait(16 * DAY)
    assert await by_wins(club, period=Period.MONTH) == await by_wins(club, period=Period.WEEK) == []
    assert await by_wins(club, period=Period.SEASON) == monday


async def test_a_new_season_starts_ratings_afresh(club):
    board = await club.records.leaderboard(ANN, BoardQuery(game="tally"))
    assert [entry.name for entry in board.entries] == ["Bob", "Cy", "Ann"]
    assert board.own.standing.rating == 947
    with pytest.raises(refusals.NoSuchSeason):
        await club.records.leaderboard(ANN, BoardQuery(season=3))
    with pytest.raises(refusals.SeasonChanged):
        await club.sessions.servers.start_season(SERVER, 2)


async def test_the_board_of_all_games_adds_wins_and_averages_ratings(hall):
    await hall.played({ANN: 2, BOB: 1})
    await hall.play.leave(await hall.start(ANN, BOB, game="havoc"), ANN)
    own = (await hall.records.leaderboard(ANN, BoardQuery())).own.standing
    assert (own.wins, own.games, own.rating) == (1, 2, (1053 + 947) / 2)


async def test_by_rating_those_who_have_beaten_nobody_come_after_a_lower_rating(hall):
    await hall.played({ANN: 1, BOB: 1})
    for winner, loser in ((DEE, CY), (CY, DEE), (CY, DEE)):
        await hall.played({winner: 2, loser: 1})
    board = await hall.records.leaderboard(ANN, BoardQuery())
    assert [(e.name, e.placed) for e in board.entries] == [
        ("Cy", True),
        ("Dee", True),
        ("Ann", False),
        ("Bob", False),
    ]
    assert board.entries[1].figure < board.entries[2].figure == 1000


async def test_ranks_run_on_across_pages_and_the_askers_row_is_always_there(hall):
    people = [Person(SERVER, 200 + n, f"P{n}") for n in range(12)]
    await hall.played(dict(zip(people[:6], [9, 0, 0, 0, 0, 0], strict=True)))
    await hall.played(dict(zip(people[6:], [9, 0, 0, 0, 0, 0], strict=True)))
    first = await hall.records.leaderboard(people[11], BoardQuery(by_rating=False))
    last = await hall.records.leaderboard(people[11], BoardQuery(by_rating=False, page=99))
    assert [entry.rank for entry in first.entries + last.entries] == [1, 1] + [3] * 10
    assert first.own == last.entries[-1]
    assert last.paging == (1, 2)


async def test_stats_hold_record_streaks_best_score_and_head_to_head(club):
    ann = (await club.records.stats(BOB, ANN.user_id)).games["tally"]
    assert (ann.wins, ann.draws, ann.losses, ann.streak, ann.best_streak) == (2, 1, 1, 0, 2)
    assert (ann.best_score, ann.computer_wins, ann.computer_games) == (30, 1, 1)
    assert (ann.ratings[0], ann.ratings[-1], len(ann.ratings)) == (1053, 947, 4)
    assert ann.seasons == [1, 1, 1, 2]
    assert (await club.records.stats(BOB, BOB.user_id)).games["tally"].streak == 2
    assert (await club.records.stats(BOB, ANN.user_id)).head_to_head == (1, 0, 3)
    assert (await club.records.stats(ANN, CY.user_id)).head_to_head == (0, 1, 0)
    assert (await club.records.stats(CY, CY.user_id)).games["tally"].best_score == 24


async def test_history_is_newest_first_and_a_live_table_has_no_replay(club):
    live = await club.start(ANN, BOB)
    history = await club.records.history(SERVER, ANN.user_id, 0)
    assert [(past.id, past.result.score) for past in history.tables] == [
        (6, 12),
        (4, 6),
        (3, 24),
        (2, 18),
        (1, 30),
    ]
    assert {rival.name for rival in history.tables[2].rivals} == {"Bob", "Cy"}
    with pytest.raises(refusals.NotFinished):
        await club.records.finished_table(live, SERVER)


async def test_no_server_sees_anothers_records(club):
    stranger = replace(ANN, server_id=2)
    assert (await club.records.leaderboard(stranger, BoardQuery(period=Period.ALL))).entries == []
    assert (await club.records.stats(stranger, ANN.user_id)).games == {}
    assert (await club.records.history(2, ANN.user_id, 0)).tables == []
    assert (await club.records.export(2)).rows == 0
    with pytest.raises(refusals.NoSuchTable):
        await club.records.finished_table(1, 2)


async def test_the_export_has_a_row_a_seat_and_no_name_is_a_formula(hall):
    sly = Person(SERVER, 7, '=HYPERLINK("x",\') DROP--')
    await hall.played({sly: 2, replace(BOB, name="Zoë"): 1})
    content, count = await hall.records.export(SERVER)
    rows = sorted(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))), key=lambda row: row["place"])
    assert count == 2
    assert [(r["name"], r["user_id"], r["score"], r["rating"], r["ended_utc"]) for r in rows] == [
        (f"'{sly.name}", "'7", "12", "1053", "2027-03-10 12:00:00"),
        ("Zoë", "'102", "6", "947", "2027-03-10 12:00:00"),
    ]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\uff1d1", "007"])
def test_whatever_a_spreadsheet_might_compute_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


def test_a_name_cannot_start_a_new_cell_with_a_formula():
    assert as_text("x;=1+1") == "x;'=1+1"
