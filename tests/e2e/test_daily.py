import csv
import io
import json
from pathlib import Path

import discord
import pytest

from bot.app import create_bot
from bot.sessions.playing.search_pool import SearchPool
from bot.storage.engine import schema
from bot.storage.upkeep.restoring import restore
from bot.table import seed_hash
from bot.ui.ids import Action, press_id
from games.computer.review import Search
from tests.e2e.club import has_picture, labels, moves, refusal, text

DAY = 24 * 3600


@pytest.fixture
def admin(club):
    mods = club.server.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    return club.member("Mod", roles=[mods])


async def begin(club, person):
    return (await club.slash(person, "daily")).response


async def play(person, hand, turns=99, choice=0):
    while moves(hand) and turns:
        await person.click(hand, custom_id=moves(hand)[choice])
        turns -= 1
    return hand


async def played(club, person, choice=0):
    return await play(person, await begin(club, person), choice=choice)


def verdict(result):
    return text(result).splitlines()[1:3]


def now(club):
    with club.env.time_context():
        return club.env.bot.sessions.clock.now()


async def until_midnight(club):
    await club.env.advance_time(DAY - now(club) % DAY + 1)


async def attached(response):
    return {each.filename: await each.read() for each in response.attachments}


async def test_the_same_moves_give_the_same_result_across_a_restart(club):
    anns = await played(club, club.ann)
    await play(club.bob, await begin(club, club.bob), turns=4)
    await club.restart()
    bobs = await played(club, club.bob)

    assert verdict(anns) == verdict(bobs)
    assert len(verdict(bobs)[1]) == 10
    assert (await club.stored(1)).play.moves == (await club.stored(2)).play.moves
    assert "Place 1 of 2" in text(bobs)
    assert "In your seat, the hard computer" in text(bobs)
    assert club.public() == []


async def test_a_move_and_the_replies_to_it_take_one_call(club):
    hand = await begin(club, club.ann)
    assert has_picture(hand)
    assert "Hint" not in labels(hand)
    calls = len(club.env.http_requests)
    await play(club.ann, hand, turns=1)
    await club.env.advance_time(600)
    assert club.calls_since(calls) == [("POST", "interactions")]
    assert "24 cards to go" in text(hand)
    assert "⏳" not in text(hand)


async def test_a_second_attempt_shows_the_first_even_if_that_was_given_up(club):
    first = await played(club, club.ann)
    again = await begin(club, club.ann)
    assert (moves(again), verdict(again)) == ([], verdict(first))

    await begin(club, club.bob)
    asking = (await club.slash(club.bob, "leave")).response
    assert "no second attempt" in text(asking)
    await club.bob.click(asking, label="Leave")
    again = await begin(club, club.bob)
    assert moves(again) == []
    assert "You gave this one up" in text(again)
    assert "Bob" not in text((await club.slash(club.bob, "daily", board="today")).response)


@pytest.mark.parametrize("begun", [False, True])
async def test_every_route_to_the_deal_is_closed_to_someone_who_could_still_play(club, begun):
    await played(club, club.ann)
    await play(club.cy, await begin(club, club.cy), turns=2)
    message = await begin(club, club.bob) if begun else (await club.slash(club.bob, "help")).response

    async def answer(custom_id):
        return refusal(await club.forge(club.bob, message, custom_id))

    for custom_id in ("ch:replay:1", "ch:replaystep:1:5:0:", "ch:review:1", "ch:retry:1:0:"):
        assert "would give away today's deal" in await answer(custom_id)
    assert "once its day is over" in await answer("ch:download:1")
    assert "played to the end" in await answer("ch:dailyshare:1")
    for table in (1, 2):
        assert "private" in await answer(f"ch:details:{table}")
        for custom_id in (f"ch:hand:{table}", f"ch:details:{table}:2::d", f"ch:back:{table}:2:"):
            assert "no seat" in await answer(custom_id)
    assert "private" in await answer("ch:table:2")
    for custom_id in ("ch:replay:2", "ch:download:2", *(["ch:replay:3", "ch:download:3"] if begun else [])):
        assert "has a result" in await answer(custom_id)
    assert "Replay" not in labels((await club.slash(club.bob, "history", member=club.ann)).response)
    assert "Cy" not in text((await club.slash(club.bob, "tables")).response)
    assert club.public() == []


@pytest.mark.long
async def test_no_made_up_button_on_a_public_message_shows_a_daily(club):
    await club.ann.click(await played(club, club.ann), label="Share")
    await play(club.cy, await begin(club, club.cy), turns=2)
    (shared,) = club.public()
    before = text(shared)
    for action in set(Action) - {
        Action.DAILY,
        Action.OPEN,
        Action.SHARE_BOARD,
        Action.SHARE_STATS,
        Action.HELP,
    }:
        for table in (1, 2):
            await club.env.advance_time(1)
            answer = (await club.forge(club.bob, shared, press_id(action, table, 0))).response
            assert not (answer and has_picture(answer)), action
            assert [text(message) for message in club.public()] == [before], action


async def test_a_hint_is_refused(club):
    hand = await begin(club, club.ann)
    for custom_id in ("ch:hint:1:0:", "ch:hint:1:0:yes"):
        assert refusal(await club.forge(club.ann, hand, custom_id)) == "The daily has no hints."


async def test_those_who_have_finished_can_replay_but_a_download_waits_for_midnight(club):
    result, seed = await played(club, club.ann), (await club.stored()).play.seed
    replay = (await club.ann.click(result, label="Replay")).response
    assert "once its day is over" in refusal(await club.ann.click(replay, label="Download"))
    assert seed_hash(seed) not in refusal(await club.forge(club.ann, result, "ch:details:1"))

    await until_midnight(club)
    board = (await club.slash(club.bob, "daily", board="yesterday")).response
    replay = (await club.bob.click(board, label="Replay the best")).response
    (file,) = (await attached((await club.bob.click(replay, label="Download")).response)).values()
    assert json.loads(file)["seed"] == seed.hex()
    await begin(club, club.bob)
    assert (await club.stored(2)).play.seed != seed


async def test_a_finished_daily_can_be_reviewed(club, monkeypatch):
    async def here(pool, search):
        return search()

    result = await played(club, club.ann)
    club.env.bot.sessions.computers.pool.workers = 1
    monkeypatch.setattr(SearchPool, "_in_a_process", here)
    monkeypatch.setattr(Search, "run", lambda search, box: dict.fromkeys(search.codes, 0.5))
    review = (await club.ann.click(result, label="Review")).response
    assert review.ephemeral and has_picture(review)


async def test_the_export_has_the_lead_and_no_seed(club, admin):
    await played(club, club.ann)
    answer = await club.slash(admin, "admin export")
    files, table = await attached(answer.response), await club.stored()
    own, *others = table.play.outcome.scores
    (row,) = csv.DictReader(io.StringIO(files["cardhall-dailies.csv"].decode("utf-8-sig")))
    assert (row["name"], int(row["lead"]), row["streak"]) == ("Ann", own - max(others), "1")
    assert len(files["cardhall-results.csv"].splitlines()) == 1
    assert all(table.play.seed.hex().encode() not in content for content in files.values())


async def test_sharing_posts_the_squares_and_a_way_to_play_once(club):
    result = await played(club, club.ann)
    await club.ann.click(result, label="Share")
    (shared,) = club.public()
    outcome, squares = verdict(result)
    assert text(shared).splitlines() == [
        "📅 **The daily** · 1 Jan 2026",
        f"**Ann** · {outcome.removeprefix('### ')}",
        squares,
        "-# 🏁 First to finish",
    ]
    assert moves((await club.bob.click(shared, label="Play the daily")).response)

    await club.restart()
    assert (
        text((await club.ann.click(result, label="Share")).response) == "You have shared this result already."
    )
    assert len(club.public()) == 1


async def test_an_admin_neither_sees_nor_closes_someones_daily(club, admin):
    hand = await play(club.ann, await begin(club, club.ann), turns=2)
    assert "0 live tables" in text((await club.slash(admin, "admin tables")).response)
    await club.slash(admin, "admin close", table=1)
    assert "🔥 A streak of 1 day" in text(await play(club.ann, hand))


async def test_the_post_keeps_to_where_play_is_allowed(club, admin):
    await club.slash(admin, "admin daily", enabled=True)
    await club.slash(admin, "admin channels", allow=club.server.create_text_channel("games"))
    await until_midnight(club)
    assert club.public() == []
    await club.slash(admin, "admin channels", allow=club.channel)
    await until_midnight(club)
    assert len(club.public()) == 1


async def test_the_months_winner_is_announced_once_and_stays_readable(club, admin):
    await club.slash(admin, "admin daily", enabled=True)
    await club.env.advance_time(30 * DAY)
    await played(club, club.bob)
    for _ in range(2):
        await until_midnight(club)
    assert ["**Bob** won January 2026." in text(post) for post in club.public()[-3:]] == [False, True, False]
    assert "🥇 Bob · **1**" in text((await club.slash(club.ann, "daily", board="last-month")).response)


async def test_stats_show_the_streak_across_midnight(club):
    await played(club, club.ann)
    await until_midnight(club)
    assert "A streak of 2 days" in text(await played(club, club.ann))
    stats = text((await club.slash(club.ann, "stats")).response)
    assert "Daily streak 2 (best 2)" in stats
    assert "Havoc" not in stats


async def test_a_result_opened_after_midnight_speaks_of_nothing_as_still_to_come(club):
    forgotten_hand = await begin(club, club.ann)
    await played(club, club.ann)
    await played(club, club.bob)
    await until_midnight(club)
    await club.ann.click(forgotten_hand, custom_id=moves(forgotten_hand)[0])
    assert "Place 1 of 2\n" in text(forgotten_hand)
    assert "The next deal comes" not in text(forgotten_hand)


async def test_the_podium_is_posted_once_a_day_and_only_if_asked_for(club, admin):
    await played(club, club.ann)
    await until_midnight(club)
    assert club.public() == []

    await club.slash(admin, "admin daily", enabled=True)
    await played(club, club.bob)
    await until_midnight(club)
    await club.restart()
    (post,) = club.public()
    assert "🥇 Bob" in text(post)
    assert moves((await club.cy.click(post, label="Play the daily")).response)

    await club.slash(admin, "admin daily", enabled=False)
    await until_midnight(club)
    assert len(club.public()) == 1


async def test_a_podium_that_meets_a_long_rate_limit_is_posted_later(club, admin, monkeypatch):
    async def limited(*_arguments, **_keywords):
        raise discord.RateLimited(100)

    await club.slash(admin, "admin daily", enabled=True)
    with monkeypatch.context() as patch:
        patch.setattr(discord.PartialMessageable, "send", limited)
        await until_midnight(club)
    assert club.public() == []
    await club.env.advance_time(600)
    assert len(club.public()) == 1


@pytest.mark.sqlite
async def test_a_restore_starts_the_day_again_with_another_deal(club):
    old_hand = await begin(club, club.ann)
    seed = (await club.stored()).play.seed
    schema.back_up(club.settings.database, Path("saved.db"))
    await played(club, club.bob)

    await club.stop()
    restore(Path("saved.db"), club.settings.database, now(club))
    await club.env.restart_bot(create_bot(club.settings))
    assert "no such table" in refusal(await club.forge(club.ann, old_hand, moves(old_hand)[0]))
    assert moves(await begin(club, club.ann))
    assert moves(await begin(club, club.bob))
    assert (await club.stored(3)).play.seed == (await club.stored(4)).play.seed != seed
