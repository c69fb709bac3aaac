"""`/tables`, hearing who is already waiting, alerts, and the call to a quiet host."""

from dataclasses import replace

import discord
import pytest

from bot.runtime.clock import DAY
from bot.sessions.tables.specification import Specification
from bot.storage.engine.database import rows
from bot.table import Closure, Player, Status, TurnClock
from games.registry import find_game
from tests.e2e.club import labels, menu, parts, refusal, text
from tests.e2e.places import admin_of, join_thread, private_thread
from tests.e2e.test_attention import pings_sent

TELL_ME = "Tell me when someone wants a game"


@pytest.fixture
async def office(club):
    """A channel that only the clerk can see."""
    staff = club.server.create_role("Staff")
    club.clerk = club.member("Clerk", roles=[staff])
    overwrites = {
        club.server.default_role: discord.PermissionOverwrite(view_channel=False),
        staff: discord.PermissionOverwrite(view_channel=True),
        club.server.me: discord.PermissionOverwrite(view_channel=True),
    }
    channel = club.server.create_text_channel("office", overwrites=overwrites)
    await club.env.settle()
    return channel


async def play_in_a_private_thread(club):
    cards, club.channel = club.channel, await private_thread(club)
    await join_thread(club)
    assert "Join" in labels(await club.lobby(club.ann))
    club.channel = cards


async def tables(club, person):
    return (await club.slash(person, "tables")).response


def joinable(message):
    ids = (button["custom_id"].split(":") for button in parts(message, 2))
    return [int(each[2]) for each in ids if each[1] == "joinfound"]


async def want(club, person, game="havoc", choice="on"):
    alerts = (await person.click(await tables(club, person), label=TELL_ME)).response
    return (await person.click(alerts, custom_id=f"ch:alerts:0:{game}:{choice}")).response


async def stored_alerts(club):
    with club.env.time_context():
        return len(await rows(club.env.bot.sessions.database.reader, "SELECT * FROM alerts"))


async def test_a_lobby_in_another_channel_is_joined_from_the_list_and_its_game_can_be_watched(club):
    den = club.server.create_text_channel("den")
    assert "I see no table" in text(await tables(club, club.bob))
    lobby = (await club.ann.slash(den, "play")).response
    joined = (await club.bob.click(await tables(club, club.bob), label="Join")).response
    assert "You have joined **Ann** for Havoc" in text(joined)
    assert f"/{den.id}/{lobby.id})" in text(joined)
    assert "Bob" in text(lobby)
    assert joinable(await tables(club, club.bob)) == []
    await club.ann.click(lobby, label="Start")
    assert "With Ann" in text(own := await tables(club, club.bob)) and "To watch" not in text(own)
    assert f"[Watch](https://discord.com/channels/{club.server.id}/{den.id}/{lobby.id})" in text(
        await tables(club, club.cy)
    )


async def test_joining_from_a_row_that_does_not_show_the_stake_is_not_agreeing_to_it(club):
    lobby = await club.lobby(club.ann, stake="a cake")
    await club.bob.click(await tables(club, club.bob), label="Join")
    await club.ann.click(lobby, label="Start")
    assert [player.name for player in (await club.stored()).asked] == ["Bob"]


async def test_nothing_shows_from_a_hidden_channel_a_private_thread_or_a_table_that_is_not_for_all(
    club, office
):
    await club.clerk.slash(office, "play")
    await club.clerk.slash(office, "play", computer="easy")
    await play_in_a_private_thread(club)
    await club.slash(club.ann, "play", opponent=club.bob)
    box, players = find_game("havoc"), (Player(club.ann.id, "Ann", host=True), Player(club.bob.id, "Bob"))
    table = Specification(
        club.server.id, club.channel.id, box, box.options(), TurnClock.RELAXED, players, bytes(32)
    )
    with club.env.time_context():
        await club.env.bot.sessions.tables.deal(replace(table, private=True))
    listing = await tables(club, club.cy)
    assert "I see no table" in text(listing)
    assert "table 5" not in text((await club.slash(club.cy, "table")).response)
    assert not (await club.slash(club.cy, "play")).followups
    assert "cannot see" in refusal(await club.forge(club.cy, listing, "ch:joinfound:1:"))
    assert joinable(await tables(club, club.bob)) == [4, 6]


async def test_a_crowded_server_shows_some_of_each_kind_and_pages_reach_the_rest(club):
    for number in range(8):
        channel = club.server.create_text_channel(f"room-{number}")
        await club.member(f"Host {number}").slash(channel, "play")
    await club.slash(club.ann, "play", computer="easy")
    listing = await tables(club, club.bob)
    assert len(joinable(listing)) == 4 and "To watch" in text(listing)
    seen = joinable(page := (await club.bob.click(listing, label="Lobbies (8)")).response)
    seen += joinable((await club.bob.click(page, label="Next")).response)
    assert sorted(seen) == list(range(1, 9))


async def offered(club):
    await club.lobby(club.ann)
    answer = await club.slash(club.bob, "play")
    (offer,) = answer.followups
    assert offer.ephemeral and not answer.response.ephemeral
    assert "**Ann** is already waiting to play Havoc" in text(offer)
    return answer.response, offer


async def test_joining_someone_who_was_waiting_closes_ones_own_lobby_even_at_the_limit_of_tables(club):
    for _ in range(club.settings.tables_per_person - 1):
        await club.bob.slash(club.server.create_text_channel("den"), "play", game="conquest")
    _, offer = await offered(club)
    await club.bob.click(offer, label="Join them")
    theirs = club.settings.tables_per_person
    assert (await club.stored(theirs)).present == {club.ann.id, club.bob.id}
    assert (await club.stored(theirs + 1)).closure is Closure.MERGED


async def test_a_host_who_has_found_company_meanwhile_stays_with_it(club):
    own, offer = await offered(club)
    await club.cy.click(own, label="Join")
    assert "Someone has joined your own lobby" in refusal(await club.bob.click(offer, label="Join them"))
    assert (await club.stored(2)).present == {club.bob.id, club.cy.id}


async def test_a_lobby_that_has_closed_meanwhile_costs_nobody_their_own(club):
    _, offer = await offered(club)
    await club.ann.click(club.public()[0], label="Leave")
    await club.bob.click(offer, label="Join them")
    assert (await club.stored(2)).status is Status.LOBBY


async def test_an_alert_survives_a_restart_and_its_ping_can_be_joined_and_goes_with_the_lobby(club):
    await want(club, club.ann)
    await want(club, club.bob)
    await want(club, club.cy, "conquest")
    await want(club, club.dee)
    await want(club, club.dee, choice="off")
    await club.restart()
    lobby = await club.lobby(club.ann)
    await club.env.advance_time(31)
    assert club.pinged() == [{"Bob"}]
    assert "Ann wants to play Havoc" in club.ping.content
    await club.bob.click(club.ping, label="Join")
    await club.ann.click(lobby, label="Start")
    assert not any("wants to play" in text(message) for message in club.public())


@pytest.mark.parametrize("change", ["filled", "another game"])
async def test_an_alert_goes_when_its_lobby_no_longer_wants_players_for_that_game(club, change):
    await want(club, club.bob, "conquest")
    lobby = await club.lobby(club.ann, game="conquest")
    await club.env.advance_time(31)
    assert "wants to play" in club.ping.content
    if change == "filled":
        await club.cy.click(lobby, label="Join")
    else:
        await club.ann.select(lobby, ["jh-duel"], custom_id=menu(lobby, "game"))
    assert not any("wants to play" in text(message) for message in club.public())


async def test_a_lobby_that_starts_at_once_or_is_by_invitation_alerts_nobody(club):
    await want(club, club.cy)
    await club.start(club.ann, computers=1)
    await club.slash(club.ann, "play", opponent=club.bob)
    await club.env.advance_time(31)
    assert pings_sent(club) == [[club.bob.id]]


async def test_alerts_ring_once_an_hour_whatever_the_game_and_are_erased_after_a_week(club):
    await want(club, club.bob)
    await want(club, club.bob, "conquest")
    for game, wait, rung in [
        ("havoc", 3000, 1),
        ("conquest", 700, 1),
        ("havoc", 7 * DAY, 2),
        ("havoc", 0, 2),
    ]:
        await club.lobby(club.ann, game=game)
        await club.env.advance_time(31)
        assert pings_sent(club) == [[club.bob.id]] * rung
        await club.env.advance_time(wait)
    assert await stored_alerts(club) == 0


async def test_an_alert_says_nothing_of_a_channel_that_its_owner_cannot_see(club, office):
    await want(club, club.bob)
    await want(club, club.clerk)
    await admin_of(club).slash(office, "play")
    await play_in_a_private_thread(club)
    await club.env.advance_time(31)
    assert pings_sent(club) == [[club.clerk.id]]


async def test_alerts_are_erased_with_their_owner_and_with_their_server(club):
    await want(club, club.ann)
    await want(club, club.bob)
    await club.ann.click((await club.slash(club.ann, "forget-me")).response, label="Forget me")
    assert await stored_alerts(club) == 1
    with club.env.time_context():
        await club.env.bot.sessions.privacy.erase_server(club.server.id)
    assert await stored_alerts(club) == 0


async def test_a_request_that_was_under_way_when_its_maker_was_forgotten_is_refused(club, monkeypatch):
    sessions = club.env.bot.sessions
    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(sessions.nicknames, "notice", lambda who: sessions.privacy.forget(who.user_id))
        assert "My records changed" in refusal(await club.slash(club.ann, "play", game="havoc"))
    await club.lobby(club.ann)
    assert (await club.stored()).present == {club.ann.id}


async def test_a_quiet_host_is_called_once_when_people_join_and_can_start_from_the_ping(club):
    lobby = await club.lobby(club.ann)
    await club.env.advance_time(200)
    await club.bob.click(lobby, label="Join")
    await club.cy.click(lobby, label="Join")
    await club.restart()
    await club.dee.click(club.table, label="Join")
    assert pings_sent(club) == [[club.ann.id]]
    assert "Bob, Cy and Dee have joined you for Havoc" in club.ping.content
    assert labels(club.ping) == ["Start"]
    await club.ann.click(club.ping, label="Start")
    assert (await club.stored()).status is Status.PLAYING


async def test_a_host_who_is_at_their_lobby_is_not_called(club):
    lobby = await club.lobby(club.ann)
    await club.env.advance_time(40)
    await club.bob.click(lobby, label="Join")
    await club.ann.click(lobby, label="Add computer")
    await club.env.advance_time(300)
    assert pings_sent(club) == []
