from bot.sessions.events import Manager
from bot.sessions.events.planning import EventWishes
from bot.sessions.events.timetable import BREAK
from bot.table import Person
from games.registry import find_game
from tests.bot.hall import CHANNEL, SERVER, person_at

HOST = Manager(Person(SERVER, 99, "Olga"))


async def live_tables(hall, event_id):
    tables = (await hall.sessions.events.overview(event_id)).tables
    return [await hall.get(tables[slot].id) for slot in sorted(tables) if tables[slot].live]


async def test_in_the_last_round_the_winners_meet_at_the_first_table_and_the_losers_at_the_last(hall):
    events = hall.sessions.events
    event = await events.create(HOST, CHANNEL, find_game("tally"), EventWishes(rounds=2))
    for number in range(16):
        await events.join(event.id, Person(SERVER, 200 + number, f"Player {number}"))
    await events.start(event.id, HOST)
    await hall.wait()

    by_place = [set(), set(), set(), set()]
    for table in await live_tables(hall, event.id):
        await hall.finish(table.id, {person_at(table, seat): 9 - seat for seat in range(4)})
        for seat, player in enumerate(table.players):
            by_place[seat].add(player.user_id)
    await hall.wait(BREAK)

    assert [set(table.present) for table in await live_tables(hall, event.id)] == by_place
