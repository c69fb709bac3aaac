"""Several tables at once, and turns that last a day."""

from bot.sessions.tables.specification import Specification
from bot.storage.finding import directory
from bot.table import Person, Player, TurnClock
from games.registry import find_game
from tests.e2e.club import labels, moves, parts, text
from tests.e2e.test_attention import pings_sent

HOUR = 3600


async def deal(club, *people, clock=TurnClock.RELAXED):
    """The first person moves first."""
    box = find_game("havoc")
    players = tuple(Player(each.id, each.name, host=each is people[0]) for each in people)
    with club.env.time_context():
        await club.env.bot.sessions.tables.deal(
            Specification(club.server.id, club.channel.id, box, box.options(), clock, players, bytes(32))
        )
    await club.env.settle()


def listed_tables(message):
    return [int(each["custom_id"].split(":")[2]) for each in parts(message, 2) if each["label"] == "My hand"]


def warnings(club):
    bodies = [request.json or {} for request in club.env.http_requests if request.method == "POST"]
    return [
        body["allowed_mentions"]["users"] for body in bodies if "under 4 hours" in (body.get("content") or "")
    ]


async def test_hand_lists_the_most_urgent_first_and_reaches_every_one_of_many_tables(club):
    for _ in range(12):
        await deal(club, club.bob, club.ann)
    await deal(club, club.ann, club.cy)
    await deal(club, club.ann, club.dee, clock=TurnClock.NORMAL)
    page = (await club.slash(club.ann, "hand")).response
    deadline = round(club.env.now().timestamp()) + 240
    assert f"Havoc on Parade**\n-# With Dee\n-# **Your turn** · ⏳ <t:{deadline}:R>" in text(page)
    seen = listed_tables(page)
    for _ in range(2):
        seen += listed_tables((await club.ann.click(page, label="Next")).response)
    assert seen == [14, 13, *range(1, 13)]


async def test_next_table_goes_to_one_that_waits_and_leaves_the_last_hand_live(club):
    await deal(club, club.ann, club.bob)
    await deal(club, club.cy, club.ann)
    await deal(club, club.ann, club.dee)
    first = (
        await club.ann.click((await club.slash(club.ann, "hand")).response, custom_id="ch:hand:1")
    ).response
    await club.ann.click(first, custom_id=moves(first)[0])
    third = (await club.ann.click(first, label="Next table")).response
    assert moves(third)[0].startswith("ch:move:3:")
    await club.ann.click(third, custom_id=moves(third)[0])
    assert "None is waiting for you" in text((await club.ann.click(third, label="Next table")).response)
    bobs = (await club.slash(club.bob, "hand")).response
    await club.bob.click(bobs, custom_id=moves(bobs)[0])
    assert moves(first)[0].startswith("ch:move:1:") and not moves(third)


async def test_someone_with_one_table_gets_no_next_table_and_no_query_for_it_until_they_have_two(
    club, monkeypatch
):
    await club.start(club.ann, club.bob)
    with monkeypatch.context() as patch:
        patch.delattr(directory, "live")
        for _ in range(4):
            await club.press()
            assert "Next table" not in labels(club.hands[club.waiting])
    mover = club.on_turn
    await deal(club, mover, club.cy)
    await club.press()
    assert "Next table" in labels(club.hands[mover])


async def test_a_day_long_turn_has_one_warning_whenever_the_bot_restarts(club):
    await club.start(club.ann, club.bob, clock="relaxed")
    await club.press()
    await club.press()
    sleeper = club.on_turn
    await club.env.advance_time(10 * HOUR)
    await club.restart()
    await club.env.advance_time(10 * HOUR - 60)
    assert warnings(club) == []
    await club.env.advance_time(120)
    assert warnings(club) == [[sleeper.id]]
    assert club.pinged() == [{sleeper.name}]
    sent = len(pings_sent(club))
    await club.restart()
    await club.env.advance_time(3 * HOUR)
    assert len(pings_sent(club)) == sent
    await club.env.advance_time(HOUR)
    assert {sleeper.name} not in club.pinged()


async def test_a_warning_that_waits_its_turn_is_dropped_if_the_move_is_made_meanwhile(club):
    await club.start(club.ann, club.bob, clock="relaxed")
    await club.env.advance_time(44 * HOUR - 60)
    sessions, pacer = club.env.bot.sessions, club.env.bot.stage.pacer
    take_a_ticket, table = pacer._take_a_ticket, await club.stored()

    async def after_the_move():
        if not club.pinged() and not (await sessions.tables.get(1)).play.moves:
            person = Person(club.server.id, club.on_turn.id, club.on_turn.name)
            await sessions.play.step(1, person, 0, (next(iter(table.play.legal(0))),))
        return await take_a_ticket()

    pacer._take_a_ticket = after_the_move
    await club.env.advance_time(120)
    assert len((await club.stored()).play.moves) == 1
    assert warnings(club) == []


async def test_the_result_of_a_slow_game_reaches_only_those_who_missed_it_and_only_once(club, with_tally):
    await club.start(club.ann, club.bob, club.cy, game="tally", clock="relaxed")
    while sum(player.turns for player in (await club.stored()).players) < 17:
        await club.press()
    last = club.on_turn
    await club.env.advance_time(300)
    await club.finish()
    assert club.pinged() == [{"Ann", "Bob", "Cy"} - {last.name}]
    assert "Tally has ended." in club.ping.content
    sent = len(pings_sent(club))
    await club.restart()
    await club.forge(last, club.table, "ch:hand:1")
    await club.env.advance_time(HOUR)
    assert len(pings_sent(club)) == sent and len(club.pinged()) == 1


async def test_a_resignation_reaches_the_winner_of_a_slow_game_but_not_of_a_quick_one(club):
    for clock, pinged in [("normal", []), ("relaxed", [{"Bob"}])]:
        await club.start(club.ann, club.bob, clock=clock, hands=False)
        await club.ann.click((await club.slash(club.ann, "leave")).response, label="Leave")
        assert club.pinged() == pinged
    assert club.ping.content == f"<@{club.bob.id}>, Havoc on Parade has ended. Bob won."
