from dataclasses import replace

import pytest

from benchmarks.databases import query
from bot.runtime.clock import DAY
from bot.sessions.records import BoardQuery
from bot.storage.engine.layout import METADATA
from bot.table import FORGOTTEN, Closure, Person, Status
from tests.bot.hall import ANN, BOB, CHANNEL, CY, DEE, SERVER, result_of

SECRETIVE = Person(SERVER, 0x0123456789ABCDEF, "Quillfeather")


def on_disk(hall):
    """Of PostgreSQL, whose files are its own affair, this is every row."""
    if url := hall.settings.database_url:
        cells = [
            cell for table in METADATA.tables for row in query(url, f"SELECT * FROM {table}") for cell in row
        ]
        return b"".join(
            c.to_bytes(8, "big", signed=True) if isinstance(c, int) else str(c).encode() for c in cells
        )
    database = hall.settings.database
    return b"".join(path.read_bytes() for path in (database, database.with_name(f"{database.name}-wal")))


async def test_forgetting_leaves_no_trace_on_disk_in_any_server_and_the_others_results_whole(hall):
    table = await hall.played({SECRETIVE: 1, ANN: 2}, stake="Quillfeather's hat")
    await hall.played({replace(SECRETIVE, server_id=2): 1, replace(BOB, server_id=2): 2})
    await hall.lobby(ANN, opponent=SECRETIVE)
    await hall.start(SECRETIVE, BOB, CY)
    await hall.start(SECRETIVE, BOB)
    await hall.sessions.unlisting.set_listed(SECRETIVE, False)
    traces = (b"Quillfeather", SECRETIVE.user_id.to_bytes(8, "big"))
    assert all(trace in on_disk(hall) for trace in traces)

    await hall.sessions.privacy.forget(SECRETIVE.user_id)

    assert not any(trace in on_disk(hall) for trace in traces)
    after = await hall.get(table.id)
    assert (result_of(after, ANN), after.play) == (result_of(table, ANN), table.play)
    assert await hall.query("SELECT DISTINCT rating_before, rating FROM results WHERE user_id IS NULL") == [
        (None, None)
    ]
    assert {player.name for player in after.players} == {"Ann", FORGOTTEN}
    assert [
        (e.name, e.standing.wins) for e in (await hall.records.leaderboard(ANN, BoardQuery())).entries
    ] == [("Ann", 1)]


async def test_at_a_live_table_being_forgotten_counts_as_leaving(hall):
    table_id = await hall.start(SECRETIVE, ANN, BOB)
    await hall.turns(table_id, 9, {SECRETIVE: 9})
    await hall.sessions.privacy.forget(SECRETIVE.user_id)
    await hall.restart()
    await hall.wait()
    table = await hall.finish(table_id, {ANN: 2})
    (gone,) = (seat for seat, player in enumerate(table.players) if player.name == FORGOTTEN)
    assert (table.results[gone].place, result_of(table, ANN).rating) == (3, 1105)


async def test_at_a_table_of_two_the_result_is_never_announced_with_their_name_or_rating(hall):
    table_id = await hall.start(SECRETIVE, ANN, stake="Quillfeather's hat")
    await hall.turns(table_id, 6)
    hall.announced.clear()
    await hall.sessions.privacy.forget(SECRETIVE.user_id)
    (table,) = hall.announced
    assert {(p.user_id, p.name, r.rating) for p, r in zip(table.players, table.results, strict=True)} == {
        (ANN.user_id, "Ann", 1053),
        (None, FORGOTTEN, None),
    }
    assert table.stake == ""


@pytest.mark.parametrize("earlier_tables", [2, 5])
@pytest.mark.parametrize("others", [(ANN,), (ANN, BOB)])
async def test_the_others_gain_exactly_what_they_would_from_any_leaver(hall, others, earlier_tables):
    async def ends(server_id, going):
        leaver, *rest = (replace(person, server_id=server_id) for person in (SECRETIVE, *others))
        for _ in range(earlier_tables):
            await hall.played({leaver: 2, rest[0]: 1})
        table_id = await hall.start(leaver, *rest)
        await hall.turns(table_id, 3 * (1 + len(rest)), {rest[0]: 2})
        await going(table_id, leaver)
        await hall.restart()
        await hall.wait()
        table = await hall.finish(table_id, {rest[0]: 2})
        return [replace(result_of(table, person), score=None, board_place=None) for person in rest]

    after_leaving = await ends(1, lambda table_id, leaver: hall.play.leave(table_id, leaver))
    assert await ends(2, lambda _, leaver: hall.sessions.privacy.forget(leaver.user_id)) == after_leaving
    assert await hall.query("SELECT * FROM forgotten_seats") == []
    assert await hall.query("SELECT DISTINCT rating FROM results WHERE user_id IS NULL") == [(None,)]


async def test_a_closed_table_keeps_nothing_of_a_forgotten_seat(hall):
    table_id = await hall.start(SECRETIVE, ANN, BOB)
    await hall.sessions.privacy.forget(SECRETIVE.user_id)
    assert await hall.query("SELECT table_id FROM forgotten_seats") == [(table_id,)]
    await hall.sessions.tables.close(table_id, Closure.ADMIN)
    assert await hall.query("SELECT * FROM forgotten_seats") == []


async def test_rematches_that_went_on_without_them_lose_their_copies_of_the_stake(hall):
    first = await hall.played({SECRETIVE: 1, ANN: 2, BOB: 3}, stake="Quillfeather's hat")
    second, _ = await hall.lobbies.rematch(first.id, ANN, CHANNEL)
    await hall.lobbies.join(second.id, BOB)
    await hall.lobbies.start(second.id, ANN)
    await hall.finish(second.id)
    third, _ = await hall.lobbies.rematch(second.id, ANN, CHANNEL)
    await hall.lobby(CY, DEE, stake="Lunch")
    assert third.stake == first.stake

    await hall.sessions.privacy.forget(SECRETIVE.user_id)

    assert (hall.announced[-1].id, hall.announced[-1].stake) == (third.id, "")
    assert await hall.query("SELECT stake FROM tables ORDER BY id") == [("",), ("",), ("",), ("Lunch",)]
    assert b"Quillfeather" not in on_disk(hall)


async def test_a_rating_that_an_older_database_kept_for_a_forgotten_seat_is_not_shown(hall):
    table = await hall.played({SECRETIVE: 1, ANN: 2})
    await hall.sessions.privacy.forget(SECRETIVE.user_id)
    await hall.sessions.database.write([("UPDATE results SET rating = 947 WHERE user_id IS NULL", ())])
    assert {result.rating for result in (await hall.get(table.id)).results} == {1053, None}
    assert b"947" not in (await hall.records.export(SERVER)).content


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(hall):
    await hall.played({SECRETIVE: 1, ANN: 2})
    live = await hall.start(ANN, BOB)
    await hall.played({replace(ANN, server_id=2): 1, replace(BOB, server_id=2): 2})
    await hall.sessions.privacy.server_removed(SERVER)
    assert (await hall.get(live)).status is Status.CLOSED
    await hall.wait(30 * DAY - 1)
    assert b"Quillfeather" in on_disk(hall)
    await hall.wait(1)
    assert b"Quillfeather" not in on_disk(hall)
    for table in ("tables", "results", "standings", "people"):
        assert await hall.query(f"SELECT DISTINCT server_id FROM {table}") == [(2,)]
    assert await hall.query("SELECT DISTINCT table_id FROM moves UNION SELECT table_id FROM seats") == [(3,)]


async def test_removals_and_returns_while_the_bot_was_down_are_caught_up_on(hall):
    for server_id in (1, 2, 3):
        await hall.lobby(replace(ANN, server_id=server_id))
    await hall.sessions.privacy.server_removed(1)
    await hall.restart(downtime=40 * DAY)
    await hall.sessions.privacy.reconcile({1: True, 2: False, 3: None}.get)
    await hall.wait(30 * DAY)
    assert await hall.query("SELECT id FROM servers ORDER BY id") == [(1,), (3,)]


@pytest.mark.parametrize("at_the_hosts_table", [True, False])
@pytest.mark.parametrize("the_other_has_ended", [True, False])
async def test_every_table_of_a_split_lobby_loses_its_stake(hall, at_the_hosts_table, the_other_has_ended):
    people = [Person(SERVER, 200 + number, f"Player {number}") for number in range(7)]
    first = await hall.start(*people, stake="A hat")
    theirs, other = (first, first + 1) if at_the_hosts_table else (first + 1, first)
    if the_other_has_ended:
        await hall.finish(other)
    await hall.sessions.privacy.forget(min((await hall.get(theirs)).present))
    assert await hall.query("SELECT stake FROM tables") == [("",), ("",)]
    assert (await hall.get(other)).stake == ""
