"""The default board is rivals beaten less rivals lost to, and always equals a recount."""

import random
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from itertools import combinations, permutations
from pathlib import Path

import pytest

from bot.runtime.clock import DAY
from bot.sessions.records import BoardQuery
from bot.sessions.records.periods import Period
from bot.storage.engine import schema
from bot.storage.records.standings import Order
from bot.table import Person
from tests import released, tally
from tests.bot.hall import ANN, BOB, CY, DEE, SERVER, result_of

RELEASED = Path(released.__file__).parent
FRIENDS = [Person(SERVER, 200 + n, f"P{n}") for n in range(5)]


def recount(results):
    """From rows of table, person, place and day, oldest first. A pair counts five times a day."""
    tables, meetings, records = defaultdict(list), Counter(), defaultdict(lambda: [0, 0])
    for table_id, *seat in results:
        tables[table_id].append(seat)
    for seats in tables.values():
        for (one, place, day), (other, their_place, _day) in permutations(seats, 2):
            meetings[one, other, day] += 1
            if meetings[one, other, day] <= 5:
                records[one][0] += place < their_place
                records[one][1] += place > their_place
    return {user_id: tuple(record) for user_id, record in records.items()}


async def check_the_board(hall):
    results = await hall.query("SELECT table_id, user_id, place, ended_at FROM results ORDER BY id")
    expected = recount((*row[:3], row[3] // DAY) for row in results)
    entries = (await hall.records.leaderboard(ANN, BoardQuery(by_net=True))).entries
    assert {each.user_id: (each.standing.beaten, each.standing.lost_to) for each in entries} == expected
    nets = [beaten - lost_to for beaten, lost_to in expected.values()]
    for each in entries:
        assert each.figure == expected[each.user_id][0] - expected[each.user_id][1]
        assert each.rank == 1 + sum(net > each.figure for net in nets)
    assert not any(above.figure < below.figure for above, below in combinations(entries, 2))
    for order in (Order.SHARE, Order.RATING, Order.WINS):
        others = (await hall.records.leaderboard(ANN, BoardQuery().by(order))).entries
        assert [each.placed for each in others] == sorted(
            (bool(expected[e.user_id][0]) for e in others), reverse=True
        )


async def play_at_random(hall, chance):
    seated = chance.sample(FRIENDS, chance.choice([2, 2, 3, 5]))
    await hall.played({person: chance.randrange(3) for person in seated})
    await hall.wait(DAY if chance.random() < 0.05 else 0)


@pytest.mark.parametrize("seed", range(3))
async def test_after_any_results_every_figure_and_place_equals_a_recount(hall, monkeypatch, seed):
    monkeypatch.setattr(tally, "ROUNDS", 1)
    chance = random.Random(seed)
    for _ in range(30):
        await play_at_random(hall, chance)
        await check_the_board(hall)


@pytest.mark.sqlite
@pytest.mark.parametrize("version", [2, 9])
@pytest.mark.parametrize("seed", range(2))
async def test_the_upgrade_from_either_release_arrives_at_the_same_boards(
    hall, monkeypatch, tmp_path, version, seed
):
    monkeypatch.setattr(tally, "ROUNDS", 1)
    chance, path = random.Random(seed), tmp_path / "released.db"
    for _ in range(30):
        await play_at_random(hall, chance)
    await check_the_board(hall)
    with closing(sqlite3.connect(path)) as old, old:
        old.executescript((RELEASED / {2: "database.sql", 9: "week.sql"}[version]).read_text("utf-8"))
        old.execute("PRAGMA foreign_keys = OFF")
        old.execute("ATTACH ? AS new", (str(hall.settings.database),))
        for table in ("servers", "people", "tables", "seats", "results", "standings"):
            columns = ", ".join(row[1] for row in old.execute(f"PRAGMA main.table_info({table})"))
            old.execute(f"DELETE FROM main.{table}")
            old.execute(f"INSERT INTO main.{table} SELECT {columns} FROM new.{table}")
        if version == 2:
            old.execute("DELETE FROM main.standings WHERE period LIKE 'day %'")
    schema.prepare(path).close()
    lasting = "SELECT * FROM standings WHERE period NOT LIKE 'day %'"
    with closing(sqlite3.connect(path)) as upgraded:
        assert upgraded.execute(lasting).fetchall() == await hall.query(lasting)


async def test_someone_who_lost_to_three_friends_stands_last(hall):
    for winner in (BOB, CY, DEE):
        table = await hall.played({ANN: 1, winner: 2})
    entries = (await hall.records.leaderboard(ANN, BoardQuery(by_net=True))).entries
    assert [(e.rank, e.name, e.figure) for e in entries] == [
        (1, "Bob", 1),
        (1, "Cy", 1),
        (1, "Dee", 1),
        (4, "Ann", -3),
    ]
    await hall.restart()
    told = result_of(await hall.get(table.id), ANN)
    card = (await hall.records.stats(ANN, ANN.user_id)).place
    assert (told.net, told.board_place) == (card.figure, card.rank) == (-3, 4)


async def test_a_day_is_the_servers_own(hall):
    await hall.sessions.servers.change_house_rules(
        SERVER, lambda rules: replace(rules, timezone="Asia/Tokyo")
    )
    # 23:00 on Wednesday 31 March in Tokyo.
    await hall.wait(datetime(2027, 3, 31, 14, tzinfo=UTC).timestamp() - hall.clock.time)
    await hall.played({ANN: 2, BOB: 1})
    await hall.wait(2 * 3600)
    boards = {period: await hall.records.leaderboard(ANN, BoardQuery(period=period)) for period in Period}
    assert {period for period, board in boards.items() if not board.entries} == {Period.TODAY, Period.MONTH}
