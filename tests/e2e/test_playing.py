import asyncio
import json
import random
from dataclasses import replace

import pytest

from bot.sessions.playing.play import Play
from bot.sessions.tables import Tables
from bot.sessions.tables.specification import Specification
from bot.table import Player, TurnClock
from bot.ui.delivery.requests import painter, reply
from bot.ui.screens.playing.table import table_screen
from games.core.chance import FastChance
from games.core.language import speaking
from games.havoc.present.regiments import full_name, short_names
from games.registry import GAMES
from tests.e2e.club import has_picture, labels, menu, moves, parts, refusal, text
from tests.e2e.pseudo import PUBLIC, TO_ENGLISH
from tests.games.playing import inspector


async def check_nothing_hidden_is_public(club):
    table = await club.stored()
    state = table.play.state
    shown = json.dumps([message.components for message in club.public()], ensure_ascii=False)
    assert table.play.seed.hex()[:16] not in shown
    assert "ch:move" not in shown
    for troop in (troop for pile in (*state.hands, state.deck, state.out_of_play) for troop in pile):
        for name in (full_name(troop), short_names((troop,))):
            assert not any(f"{name}{end}" in shown for end in ' .,:"\\'), name


async def test_four_people_and_a_computer_finish_havoc_across_a_restart_with_nothing_leaked(club):
    await club.start(club.ann, club.bob, club.cy, club.dee, computers=1, options="cards=42")
    for _ in range(6):
        await club.press()
        await check_nothing_hidden_is_public(club)
    await club.restart()
    while (table := await club.stored()).live:
        person = next(p for p in club.hands if p.id == table.players[table.awaited[0]].user_id)
        if not moves(club.hands[person]):
            await club.open_hand(person)
        await person.click(club.hands[person], custom_id=moves(club.hands[person])[0])
        await check_nothing_hidden_is_public(club)
    assert "🥇" in text(club.table)
    assert "Heroes" in refusal(await club.cy.click(club.table, label="Details"))
    assert "**Season:**" in text(club.table)
    assert labels(club.table) == ["Rematch", "Another game", "Replay", "Deal me in next", "Review", "Details"]
    assert club.pinged() == []


@pytest.mark.parametrize("game", list(GAMES))
async def test_the_public_message_and_its_picture_are_the_same_whatever_is_hidden(club, game):
    await club.start(club.ann, club.bob, game=game)
    await club.press()
    table = await club.stored()
    state = inspector(table.box).swap_hidden(table.play.state, None, FastChance(1))
    swapped = replace(table, playthrough=replace(table.play, state=state))
    with speaking(PUBLIC.language):
        screen = table_screen(swapped, club.env.bot.sessions.uptime.wall_time)
        picture = screen.blocks[1].draw()
    assert text(club.table) == screen.text.translate(TO_ENGLISH)
    assert await club.table.attachments[0].read() == picture


async def test_a_deferred_press_leaks_nothing_and_its_hand_still_refreshes(club, monkeypatch):
    get = Tables.get

    async def slow(*arguments):
        await asyncio.sleep(0.02)
        return await get(*arguments)

    lobby = await club.lobby(club.ann, club.bob, club.cy)
    monkeypatch.setattr(reply, "SECONDS_BEFORE_DEFERRING", 0.001)
    monkeypatch.setattr(Tables, "get", slow)
    started = await club.ann.click(lobby, label="Start")
    opened = await club.bob.click(lobby, label="My hand")
    commanded = await club.slash(club.cy, "hand")
    assert started.deferred
    assert opened.deferred
    club.hands = {club.ann: started.followups[0], club.bob: opened.followups[0], club.cy: commanded.response}
    assert all(hand.ephemeral for hand in club.hands.values())
    movers = set()
    for _ in range(3):
        movers.add(club.on_turn)
        assert (await club.press()).deferred
        await check_nothing_hidden_is_public(club)
    assert movers == set(club.hands)


async def test_a_write_that_takes_four_seconds_is_acknowledged_in_time(club, monkeypatch):
    await club.start(club.ann, club.bob)
    mover, step = club.on_turn, Play.step

    async def slow(*arguments):
        await asyncio.sleep(4)
        return await step(*arguments)

    monkeypatch.setattr(Play, "step", slow)
    assert (await club.press()).deferred
    assert "Nobody fell" in text(club.hands[mover])


async def test_a_move_edits_the_table_and_each_hand_once_and_all_outside_the_bots_rate_limit(
    club,
):
    await club.start(club.ann, club.bob, club.cy, club.dee)
    await club.press()
    for _ in range(5):
        before = len(club.env.http_requests)
        await club.press()
        assert sorted(club.calls_since(before)) == [*[("PATCH", "webhooks")] * 4, ("POST", "interactions")]


async def test_someone_alone_is_playing_two_presses_after_play(club):
    lobby = (await club.slash(club.ann, "play")).response
    await club.ann.click(lobby, label="Add computer")
    hand = (await club.ann.click(lobby, label="Start")).response
    assert hand.ephemeral
    assert has_picture(hand)
    assert len(moves(hand)) == 5
    assert club.pinged() == []


@pytest.mark.parametrize("game", list(GAMES))
async def test_every_game_is_played_to_its_end_and_rematched(club, game, monkeypatch):
    monkeypatch.setattr(painter, "LONGEST_QUEUE", 0)
    quick = {"havoc": "cards=39", "sword-shield": "turns=20", "cards-and-dices": "length=short"}
    started = await club.slash(club.ann, "play", game=game, computer="normal", options=quick.get(game, ""))
    club.hands = {club.ann: started.followups[0]}
    await club.finish(random.Random(1).choice)
    assert "🥇" in text(started.response)
    again = await club.ann.click(club.hands[club.ann], label="Rematch")
    assert not again.response.ephemeral
    assert moves(again.followups[0])


async def test_a_press_on_an_old_copy_changes_nothing_and_shows_the_present_hand(club):
    await club.start(club.ann, club.bob)
    mover = club.on_turn
    old = club.hands[mover]
    await club.open_hand(mover)
    await club.press()
    await club.press()
    before = await club.stored()
    await mover.click(old, custom_id=moves(old)[-1])
    assert await club.stored() == before
    assert "from an earlier move" in text(old)
    assert moves(old) == moves(club.hands[mover])


async def test_each_bad_press_gets_its_own_private_message(club):
    await club.start(club.ann, club.bob)
    mover, waiter, before = club.on_turn, club.waiting, await club.stored()
    legal = moves(club.hands[mover])[0]
    for person, custom_id, sentence in [
        (waiter, legal, "It is not your turn"),
        (club.cy, legal, "You have no seat"),
        (club.cy, "ch:hand:1", "You have no seat"),
        (mover, "ch:move:1:0:Z99", "That move is not allowed"),
        (mover, legal.replace(":1:0:", ":1:7:"), "from an earlier move"),
        (mover, "ch:move:2:0:A1", "no such table"),
        (mover, f"ch:move:{10**30}:0:A1", "I do not know that button"),
        (mover, "ch:move:1", "I do not know that button"),
        (mover, "ch:conjure:1", "I do not know that button"),
        (mover, "ch:replay:1", "Only a table that has a result"),
        (mover, "ch:download:1", "Only a table that has a result"),
        (mover, "ch:close:1", "Manage Server"),
        (club.cy, "ch:join:1", "already started"),
    ]:
        assert sentence in refusal(await club.forge(person, club.table, custom_id)), custom_id
    assert await club.stored() == before
    await check_nothing_hidden_is_public(club)


async def test_a_hand_left_open_for_half_an_hour_still_works(club):
    await club.start(club.ann, club.bob, clock="relaxed")
    await club.env.advance_time(1800)
    await club.press()
    assert "Nobody fell" in text(club.table)


async def test_leaving_asks_first_and_a_computer_takes_the_seat(club):
    await club.start(club.ann, club.bob, club.cy)
    leaver = club.on_turn
    question = (await club.slash(leaver, "leave")).response
    assert "you place last" in text(question)
    await leaver.click(question, label="Stay")
    assert club.on_turn is leaver
    await leaver.click((await club.slash(leaver, "leave")).response, label="Leave")
    assert club.on_turn not in (leaver, None)
    assert "left; a computer plays" in text(club.table)
    assert "You left this table" in refusal(await club.forge(leaver, club.table, "ch:join:1"))


async def test_the_lobbys_leave_button_does_not_resign_a_game_that_has_just_started(club):
    await club.start(club.ann, club.bob)
    assert "You resign" in refusal(await club.forge(club.bob, club.table, "ch:leave:1"))
    assert (await club.stored()).live


async def test_someone_at_two_tables_chooses_which_a_command_means(club):
    for _ in range(2):
        await club.slash(club.ann, "play", computer="easy")
    for command, outcome in [("hand", "Your turn"), ("leave", "Leave Havoc")]:
        question = (await club.slash(club.ann, command)).response
        await club.ann.click(question, custom_id=parts(question, 2)[1]["custom_id"])
        assert outcome in text(question)
        assert parts(question, 2)[0]["custom_id"].split(":")[2] == "2"


async def test_table_posts_the_table_anew_and_removes_the_old_message(club):
    old = await club.start(club.ann, club.bob)
    new = (await club.slash(club.cy, "table")).response
    await club.press()
    assert club.table.id == new.id != old.id
    assert "Nobody fell" in text(new)


async def test_only_a_first_table_has_tips(club):
    hand = (await club.slash(club.ann, "play", computer="easy")).followups[0]
    assert "🎓" in text(hand)
    await club.ann.click((await club.slash(club.ann, "leave")).response, label="Leave")
    assert "🎓" not in text((await club.slash(club.ann, "play", computer="easy")).followups[0])


async def test_a_hard_computer_chosen_in_the_lobby_moves(club):
    club.settings.search_workers, club.settings.search_seconds = 1, 0.02
    await club.restart()
    lobby = await club.lobby(club.ann)
    await club.ann.click(lobby, label="Add computer")
    await club.ann.select(lobby, ["hard"], custom_id=menu(lobby, "level"))
    club.hands = {club.ann: (await club.ann.click(lobby, label="Start")).response}
    await club.press()
    assert "**🤖 Ada** (hard)" in text(club.table)
    assert club.on_turn is club.ann


@pytest.mark.parametrize("private", [False, True])
async def test_a_table_dealt_with_no_lobby_is_shown_unless_it_is_private(club, private):
    box, players = GAMES["havoc"], tuple(Player(each.id, each.name) for each in (club.ann, club.bob))
    place = club.server.id, club.channel.id
    with club.env.time_context():
        await club.env.bot.sessions.tables.deal(
            Specification(*place, box, box.options(), TurnClock.NORMAL, players, bytes(32), private=private)
        )
    hand = (await club.slash(club.ann, "hand")).response
    await club.ann.click(hand, custom_id=moves(hand)[0])
    await club.slash(club.bob, "table")
    assert any("Nobody fell" in text(message) for message in club.public()) != private


async def test_a_lined_up_card_is_unseen_and_then_plays_itself_or_says_why_not(club):
    await club.start(club.ann, club.bob)
    waiter = club.waiting
    hand, before = club.hands[waiter], len(club.env.http_requests)
    card = labels(hand)[0]
    for lined_up in (True, False, True):
        await waiter.click(hand, label=card)
        assert (f"{card} is lined up" in text(hand), moves(hand)) == (lined_up, [])
    assert set(club.calls_since(before)) == {("POST", "interactions")}
    await club.press()
    table = await club.stored()
    if table.play.decision(1):
        assert f"played {card}" in text(club.table)
    else:
        assert f"I held back {card}, because it went from 0 to −3." in text(hand)
    assert club.pinged() == []


async def test_details_stay_open_on_a_waiting_hand_as_the_others_move(club):
    await club.start(club.ann, club.bob, club.cy)
    last = next(person for person, hand in club.hands.items() if "in 2 moves" in text(hand))
    await last.click(club.hands[last], label="Details")
    await club.press()
    assert "you are next" in text(club.hands[last])
    assert "You hold" in text(club.hands[last])
