import discord

from bot.table import Status
from tests.e2e.club import is_hand, labels, menu, refusal, text
from tests.e2e.test_attention import pings_sent


async def test_an_invitation_is_plain_words_that_name_its_terms_and_follow_them(club):
    lobby = await club.lobby(club.ann, opponent=club.bob, stake="tea", options="length=short")
    assert club.ping.content.splitlines() == [
        f"<@{club.bob.id}>, Ann invites you to play Havoc on Parade.",
        "Length: Short · Clock: 2 minutes a turn",
        "🎁 Playing for: tea",
    ]
    assert labels(club.ping) == ["Join", "No thanks"]
    assert "kept for those who were invited" in refusal(await club.cy.click(club.ping, label="Join"))
    assert "not for you" in refusal(await club.cy.click(club.ping, label="No thanks"))
    panel = (await club.ann.click(lobby, label="Options")).response
    await club.ann.select(panel, ["fast"], custom_id=menu(panel, "clock"))
    assert "30 seconds" in club.ping.content
    assert is_hand(await club.bob.click(club.ping, label="Join"))
    assert pings_sent(club) == [[club.bob.id], [club.ann.id]]


async def test_thirty_refused_invitations_ping_each_side_once_and_leave_one_message(club):
    lobby = await club.lobby(club.ann, opponent=club.bob)
    await club.bob.click(club.ping, label="No thanks")
    assert club.ping.content == f"<@{club.ann.id}>, Bob said no thanks to Havoc on Parade."
    for _ in range(29):
        await club.env.advance_time(2)
        assert "just said no thanks" in refusal(await club.slash(club.ann, "play", opponent=club.bob))
    await club.env.advance_time(300)
    assert pings_sent(club) == [[club.bob.id], [club.ann.id]]
    assert [message.id for message in club.public()] == [lobby.id]
    assert "Bob said no thanks" in text(lobby)


async def test_leave_refuses_an_invitation(club):
    lobby = await club.lobby(club.ann, opponent=club.bob)
    await club.bob.click((await club.slash(club.bob, "leave")).response, label="No thanks")
    assert "Bob said no thanks" in text(lobby)


async def test_with_invitations_off_nobody_can_invite_and_a_rematch_is_silent(club):
    result = await club.start(club.ann, club.bob)
    await club.ann.click((await club.slash(club.ann, "leave")).response, label="Leave")
    settings = (await club.slash(club.bob, "settings")).response
    await club.bob.select(settings, ["off"], custom_id=menu(settings, "setting:0:invitations"))
    await club.restart()
    assert "turned invitations off" in refusal(await club.slash(club.ann, "play", opponent=club.bob))
    await club.ann.click(result, label="Rematch")
    assert club.pinged() == []
    assert "in the rematch already" in refusal(await club.ann.click(result, label="Rematch"))
    await club.bob.click(result, label="Rematch")
    assert is_hand(await club.ann.click(result, label="Rematch"))


async def test_someone_who_could_not_see_an_invitation_is_not_invited(club):
    stranger = club.env.create_user("Stranger")
    assert "not in this server" in refusal(await club.slash(club.ann, "play", opponent=stranger))
    hidden = {club.bob: discord.PermissionOverwrite(view_channel=False)}
    den = club.server.create_text_channel("den", overwrites=hidden)
    await club.env.settle()
    assert "cannot see this channel" in refusal(await club.ann.slash(den, "play", opponent=club.bob))
    assert club.public() == club.public(den) == []


async def test_a_guest_is_asked_when_the_clock_has_changed_under_them(club):
    lobby = await club.lobby(club.ann, club.bob, clock="relaxed")
    await club.env.advance_time(5 * 3600)
    panel = (await club.ann.click(lobby, label="Options")).response
    await club.ann.select(panel, ["fast"], custom_id=menu(panel, "clock"))
    await club.ann.click(lobby, label="Start")
    assert ((await club.stored()).status, club.pinged()) == (Status.LOBBY, [{"Bob"}])
    assert "Are you ready?\nClock: 30 seconds a turn" in club.ping.content
    assert "Bob, not ready yet" in text(lobby)
    assert is_hand(await club.bob.click(club.ping, label="I'm ready"))


async def test_a_bystander_who_presses_an_old_leave_is_not_asked_to_resign(club):
    table = await club.start(club.ann, club.bob)
    assert "already started" in refusal(await club.forge(club.cy, table, "ch:leave:1"))
    assert "You resign" in refusal(await club.forge(club.bob, table, "ch:leave:1"))


async def test_any_press_brings_a_new_nickname_to_the_table(club):
    table = await club.start(club.ann, club.bob)
    club.env.backend.get_guild(club.server.id).members[club.bob.id].nick = "Robert"
    await club.slash(club.bob, "help")
    assert "Robert" in text(table)
    assert "Bob" not in text(table)


async def test_two_invisible_names_are_seen_and_told_apart_on_a_leaderboard(club, with_tally):
    one, other = club.member("one", nick="\u3164"), club.member("other", nick="\u2800")
    await club.start(one, other, game="tally")
    await club.finish()
    board = refusal(await club.slash(club.ann, "leaderboard"))
    for person in (one, other):
        assert f"Player `{str(person.id)[-3:]}`" in board
