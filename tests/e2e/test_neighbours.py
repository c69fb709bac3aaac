"""No person or channel takes what other tables need."""

import discord
import pytest
import simcord
from simcord.http import router

from bot.ui.delivery.requests.painter import Painter
from tests.e2e.club import has_picture, moves, refusal, text


async def test_a_flood_of_table_commands_leaves_one_table_and_few_calls(club):
    await club.start(club.ann, club.bob)
    before = len(club.env.http_requests)
    answers = [await club.slash(club.cy, "table") for _ in range(10)]
    assert [answer.response.ephemeral for answer in answers] == [False] + [True] * 9
    assert str(club.table.id) in refusal(answers[-1])
    assert club.calls_since(before).count(("DELETE", "channels")) == 1
    assert not (await club.slash(club.ann, "table")).response.ephemeral
    await club.env.advance_time(60)
    assert not (await club.slash(club.cy, "table")).response.ephemeral


async def test_a_press_on_an_old_table_renews_its_token(club):
    await club.start(club.ann, club.bob, clock="relaxed")
    await club.env.advance_time(901)
    for person in (club.ann, club.bob):
        assert (await club.open_hand(person)).ephemeral
    before = len(club.env.http_requests)
    await club.press()
    await club.press()
    assert ("PATCH", "channels") not in club.calls_since(before)
    assert "50 cards to go" in text(club.table)
    assert not moves(club.table)


@pytest.mark.parametrize(("status", "code"), [(403, 400001), (400, 50035)])
async def test_a_refused_picture_gives_way_to_words_on_every_route(club, monkeypatch, status, code):
    await club.start(club.ann, club.bob, stake="tea")
    refused, dispatch = [], router.dispatch

    def refusing(*arguments, **details):
        if details.get("files"):
            refused.append(arguments)
            raise simcord.BackendError(status, code, "")
        return dispatch(*arguments, **details)

    monkeypatch.setattr(router, "dispatch", refusing)
    for _ in range(4):
        await club.press()
    hand = club.hands[club.on_turn]
    for message in (club.table, hand, await club.open_hand(club.on_turn)):
        assert "The line" in text(message)
        assert not has_picture(message)
    assert "48 cards to go" in text(club.table)
    assert "tea" in text(club.table)
    assert "Attach Files" not in text(hand)
    if code == 400001:
        assert "limiting uploads" in text(hand)
        assert len(refused) <= 2


async def test_a_long_rate_limit_on_an_old_message_has_it_posted_anew(club, monkeypatch):
    old = await club.start(club.ann, club.bob, clock="relaxed")
    await club.env.advance_time(3601)

    async def limited(*_arguments, **_keywords):
        raise discord.RateLimited(600)

    monkeypatch.setattr(discord.PartialMessage, "edit", limited)
    await club.press()
    assert club.table.id != old.id
    assert "Nobody fell" in text(club.table)


async def test_opening_and_leaving_lobbies_cannot_fill_a_channel(club):
    for _ in range(12):
        await club.ann.click(await club.lobby(club.ann), label="Leave")
    assert "You can again <t:" in refusal(await club.slash(club.ann, "play"))
    assert len(club.public()) == 12
    assert not (await club.slash(club.bob, "play")).response.ephemeral


async def test_a_board_is_shown_to_everyone_only_a_few_times_at_once(club):
    board = (await club.slash(club.ann, "leaderboard")).response
    for _ in range(5):
        await club.forge(club.ann, board, "ch:shareboard:0:,wins,all,0:0")
    assert len(club.public()) == 3


async def test_a_full_process_turns_new_tables_away_and_plays_on(club):
    club.settings.busy_tables = 1
    await club.restart()
    await club.start(club.ann, club.bob)
    assert "all the games that I can" in refusal(await club.slash(club.cy, "play"))
    await club.press()
    assert "Nobody fell" in text(club.table)
    await club.env.advance_time(61)
    assert not (await club.slash(club.cy, "play")).response.ephemeral


async def test_a_process_that_falls_behind_takes_no_new_table_until_it_has_recovered(club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Painter, "behind", True)
        await club.slash(club.ann, "help")
    assert "all the games that I can" in refusal(await club.slash(club.cy, "play"))
    await club.env.advance_time(31)
    assert not (await club.slash(club.cy, "play")).response.ephemeral
