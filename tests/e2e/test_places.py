"""DMs, announcement channels, and places where the bot is no member."""

import pytest

from tests.e2e.club import labels, refusal, text
from tests.e2e.places import admin_of, join_thread, leave_out_the_bot, private_thread

SERVER, DM = 0, 1


async def test_only_commands_that_work_in_a_dm_are_offered_there(club):
    (registered,) = (request.json for request in club.env.http_requests if request.method == "PUT")
    contexts = {command["name"]: command["contexts"] for command in registered}
    anywhere = {"rules", "help", "settings", "forget-me"}
    assert contexts == {name: [SERVER, DM] if name in anywhere else [SERVER] for name in contexts}
    for name in anywhere:
        assert "belong to a server" not in text((await club.ann.user.slash(name)).response)


@pytest.mark.parametrize(("create", "kind"), [("create_text_channel", 11), ("create_news_channel", 10)])
async def test_a_table_gets_the_kind_of_thread_that_its_channel_takes(club, create, kind):
    club.channel = getattr(club.server, create)("news")
    await club.slash(admin_of(club), "admin threads", enabled=True)
    # simcord cannot make an announcement thread, so only the request is looked at.
    club.env.inject_error("POST", "/channels/*/threads", status=503)
    await club.slash(club.ann, "play")
    assert [r.json["type"] for r in club.env.http_requests if r.path.endswith("/threads")] == [kind]


async def test_an_install_without_the_bot_is_given_a_link_that_adds_it(club):
    leave_out_the_bot(club)
    advice = refusal(await club.slash(club.ann, "play"))
    assert f"authorize?client_id={club.env.bot.application_id}&scope=bot" in advice
    assert club.public() == []


async def test_a_hand_gives_that_link_too(club, interpreter):
    # A server that the bot is not in has no language that it knows of.
    interpreter.listening = False
    await club.start(club.ann, club.bob)
    leave_out_the_bot(club)
    mover = club.on_turn
    await club.press()
    assert "add me as a member" in text(club.hands[mover])


async def test_a_table_opens_in_a_private_thread_once_the_bot_is_mentioned(club):
    club.channel = await private_thread(club)
    assert f"mention <@{club.env.bot.user.id}>" in refusal(await club.slash(club.ann, "play"))
    await join_thread(club)
    assert "Join" in labels(await club.lobby(club.ann))


async def test_a_bot_that_manages_threads_needs_no_mention(club):
    club.channel = await private_thread(club, manage_threads=True)
    assert "Join" in labels(await club.lobby(club.ann))


async def test_a_bot_that_was_removed_from_a_private_thread_asks_for_a_mention_and_no_permission(club):
    club.channel = await private_thread(club)
    await join_thread(club)
    await club.start(club.ann, club.bob, clock="relaxed")
    await club.press()
    assert "private thread" not in text(club.hands[club.on_turn])
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await club.env.advance_time(901)
    club.hands = {person: (await club.slash(person, "hand")).response for person in club.hands}
    await club.press()
    await club.press()
    hand = text(club.hands[club.on_turn])
    assert f"mention <@{club.env.bot.user.id}>" in hand
    assert "permission" not in hand
