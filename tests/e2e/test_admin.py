import discord
import pytest

from bot.table import Closure
from tests.e2e.club import labels, refusal, text


@pytest.fixture
def admin(club):
    return club.member(
        "Mod", roles=[club.server.create_role("Mods", permissions=discord.Permissions(manage_guild=True))]
    )


async def test_admin_commands_and_buttons_need_manage_server(club):
    assert not any(name.startswith("admin") for name in club.ann.available_commands(club.channel))
    lobby = await club.lobby(club.ann)
    for custom_id in ("ch:close:1", "ch:season:0:2", "ch:tables:0:0"):
        assert "Manage Server" in refusal(await club.forge(club.ann, lobby, custom_id))


async def test_an_admin_lists_and_closes_tables_and_the_players_are_told(club, admin):
    await club.start(club.ann, club.bob)
    listing = (await club.slash(admin, "admin tables")).response
    assert "1 live table" in text(listing)
    await admin.click(listing, label="Close")
    assert all(
        "An admin closed this table" in text(message) for message in (club.table, *club.hands.values())
    )
    assert club.pinged() == []
    assert "no such table" in refusal(await club.slash(admin, "admin close", table=9))


async def test_an_admin_confines_play_sets_the_clock_and_turns_stakes_off(club, admin):
    parlour = club.server.create_text_channel("parlour")
    await club.slash(admin, "admin channels", allow=parlour)
    category = club.server.create_category("Games")
    assert "is a category" in refusal(await club.slash(admin, "admin channels", allow=category))
    await club.slash(admin, "admin clock", clock="relaxed")
    await club.slash(admin, "admin stakes", enabled=False)
    await club.restart()
    assert f"Play in <#{parlour.id}>" in refusal(await club.slash(club.ann, "play"))
    await club.slash(admin, "admin channels", everywhere=True)
    assert "turned stakes off" in refusal(await club.slash(club.ann, "play", stake="tea"))
    assert "Clock: 24 hours" in text(await club.lobby(club.ann))


async def test_a_table_can_have_its_own_thread_and_closes_with_it(club, admin):
    await club.slash(admin, "admin threads", enabled=True)
    notice = (await club.slash(club.ann, "play")).response
    (thread,) = club.channel.threads
    (lobby,) = club.public(thread)
    assert thread.mention in text(notice)
    await club.bob.click(lobby, label="Join")
    await club.ann.click(lobby, label="Start")
    assert "My hand" in labels(lobby)
    club.env.backend.delete_channel(thread.id)
    await club.env.settle()
    assert (await club.stored()).closure is Closure.DELETED


async def test_a_new_season_asks_first_and_keeps_the_old_one_readable(club, admin):
    await club.start(club.ann, club.bob)
    await club.bob.click((await club.slash(club.bob, "leave")).response, label="Leave")
    await admin.click((await club.slash(admin, "admin season")).response, label="Start season 2")
    assert "Nobody is on this board" in refusal(await club.slash(club.ann, "leaderboard"))
    assert "Bob" in refusal(await club.slash(club.ann, "leaderboard", season=1))
    (file,) = (await club.slash(admin, "admin export")).response.attachments
    assert len((await file.read()).splitlines()) == 3


async def test_a_change_of_channels_says_when_it_does_nothing_or_opens_them_all(club, admin):
    here, parlour = club.channel, club.server.create_text_channel("parlour")
    for change, sentence in [
        ({"remove": here}, "Nothing changed. There is no list"),
        ({"everywhere": True}, "every channel already"),
        ({"allow": here}, "only in that channel"),
        ({"allow": here}, "on the list already"),
        ({"remove": parlour}, "was not on the list"),
        ({"allow": here, "remove": here}, "Choose one"),
        ({"everywhere": True, "remove": here}, "every channel but one"),
        ({"remove": here}, "may open in every channel"),
    ]:
        assert sentence in refusal(await club.slash(admin, "admin channels", **change))


async def test_nobody_is_sent_to_a_deleted_channel_and_admins_learn_what_to_do(club, admin):
    parlour = club.server.create_text_channel("parlour")
    await club.slash(admin, "admin channels", allow=parlour)
    club.env.backend.delete_channel(parlour.id)
    await club.env.settle()
    answer = refusal(await club.slash(club.ann, "play"))
    assert "/admin channels" in answer
    assert str(parlour.id) not in answer
    assert "Nobody can open a table" in refusal(await club.slash(admin, "admin channels"))
    await club.slash(admin, "admin channels", allow=club.channel)
    assert "Join" in labels(await club.lobby(club.ann))
    assert "every channel" in refusal(await club.slash(admin, "admin channels", remove=club.channel))


async def test_with_threads_on_a_rematch_gets_one(club, admin):
    result = await club.start(club.ann, club.bob)
    await club.ann.click((await club.slash(club.ann, "leave")).response, label="Leave")
    await club.slash(admin, "admin threads", enabled=True)
    await club.ann.click(result, label="Rematch")
    (thread,) = club.channel.threads
    lobby, invitation = club.public(thread)
    assert "Rematch" in text(lobby)
    assert "Ann invites you to a rematch" in text(invitation)
