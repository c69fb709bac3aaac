import discord

from tests.e2e.club import labels, moves, source, text


async def add_the_bot(club, system_channel):
    env = club.env
    env.backend.edit_guild(club.server.id, {"system_channel_id": system_channel and system_channel.id})
    await env.settle()
    with env.time_context():
        env.bot.dispatch("guild_join", env.bot.get_guild(club.server.id))
    await env.settle()


async def mention(club, person):
    await person.send(club.channel, f"<@{club.env.bot.user.id}> what do you do?")


async def test_four_presses_lead_from_the_bots_arrival_to_a_first_move(club):
    await add_the_bot(club, club.channel)
    await club.restart()
    (welcome,) = club.public()
    lobby = (await club.ann.click(welcome, label="Play")).response
    await club.ann.click(lobby, label="Add computer")
    started = await club.ann.click(lobby, label="Start")
    hand = started.followups[0] if started.followups else started.response
    await club.ann.click(hand, custom_id=moves(hand)[0])
    table = await club.stored()
    assert table.play.decision(table.seat_of(club.ann.id)) == 1


async def test_no_welcome_is_tried_without_a_system_channel_that_the_bot_may_post_in(club):
    closed = club.server.create_text_channel(
        "rules", overwrites={club.server.default_role: discord.PermissionOverwrite(send_messages=False)}
    )
    before = len(club.env.http_requests)
    await add_the_bot(club, None)
    await add_the_bot(club, closed)
    assert club.calls_since(before) == []


async def test_a_mention_is_answered_once_a_minute_with_what_is_on_in_that_channel(club):
    await club.lobby(club.bob, game="conquest")
    await club.cy.slash(club.server.create_text_channel("elsewhere"), "play", game="jh-duel")
    await club.ann.send(club.channel, "hello")
    for person in (club.ann, club.dee):
        await mention(club, person)
    _, home = club.public()
    assert ("Bob" in text(home), "Cy" in text(home), labels(home).count("Join")) == (True, False, 1)
    await club.env.advance_time(61)
    await mention(club, club.dee)
    assert len(club.public()) == 3


async def test_help_shows_your_table_a_lobby_and_the_next_night(club):
    await club.slash(club.ann, "play", game="conquest", computer="easy")
    await club.lobby(club.bob)
    await club.slash(club.cy, "event create", name="Friday", starts="in 2 hours")
    home = (await club.slash(club.ann, "help")).response
    assert home.ephemeral
    assert labels(home) == ["Play", "Learn", "Daily", "Tables", "Commands", "My hand", "Join", "Join"]
    assert "Friday" in text(home)


async def test_the_commands_are_a_press_away_and_can_be_pressed_after_a_restart_too(club, interpreter):
    interpreter.listening = False
    await club.restart()
    page = (await club.slash(club.ann, "help")).response
    await club.ann.click(page, label="Commands")
    ids = {command["name"]: command["id"] for command in club.env.backend.commands[None].values()}
    assert f"</daily:{ids['daily']}>" in source(page)
    assert f"</event create:{ids['event']}>" in source(page)
    await club.ann.click(page, label="Back")
    assert "Play" in labels(page)
