"""Game nights, from the message that opens one to its champion."""

from collections import Counter
from fractions import Fraction

import discord
import pytest

from bot.sessions.events.timetable import BREAK
from bot.table import Status
from bot.ui.delivery.requests import painter
from tests.e2e.club import labels, moves, parts, refusal, text

POINTS = {3: [12, 6, 0], 4: [12, 8, 4, 0], 5: [12, 9, 6, 3, 0]}


async def create(club, **options):
    answer = await club.slash(club.ann, "event create", **options)
    assert not answer.response.ephemeral
    return answer.response


async def join(club, event, *people):
    for person in people:
        club.hands[person] = (await person.click(event, label="Join")).response


async def overview(club):
    with club.env.time_context():
        return await club.env.bot.sessions.events.overview(1)


async def play_a_round(club, idle=None):
    """Everyone plays from the one private message that their Join gave them."""
    while tables := [each.id for each in (await overview(club)).tables.values() if each.live]:
        movers = [person for person, hand in club.hands.items() if person is not idle and moves(hand)]
        for person in movers:
            await person.click(club.hands[person], custom_id=moves(club.hands[person])[0])
        if not movers:
            (table,) = [await club.stored(table_id) for table_id in tables]
            (seat,) = table.awaited
            assert table.players[seat].user_id == idle.id
            with club.env.time_context():
                left = table.players[seat].deadline - club.env.bot.sessions.uptime.now_at(table)
            await club.env.advance_time(left + 1)


@pytest.mark.long
async def test_fourteen_people_finish_a_night_with_a_no_show_a_latecomer_a_leaver_and_a_restart(
    club, monkeypatch
):
    monkeypatch.setattr(painter.Painter, "may_upload", lambda self, server_id: False)
    no_show, leaver, latecomer, *others = people = [club.member(f"Guest{n:02}") for n in range(14)]
    event = await create(club)
    await join(club, event, no_show, leaver, *others)
    await club.ann.click(event, label="Start now")
    assert "Round 1 of 3" in text(event)
    await join(club, event, latecomer)
    await play_a_round(club, idle=no_show)
    assert "Round 2 of 3** starts" in text(event)
    await club.env.advance_time(BREAK)
    await play_a_round(club)
    await leaver.click(event, label="Leave")
    await club.restart()
    await club.env.advance_time(BREAK)
    for person in (latecomer, *others):
        club.hands[person] = (await person.click(event, label="My table")).response
    await play_a_round(club)

    points, wins, met, rounds = Counter(), Counter(), {person.name: [] for person in people}, Counter()
    for each in (await overview(club)).tables.values():
        table = await club.stored(each.id)
        places = [result.place for result in table.results]
        for player, result in zip(table.players, table.results, strict=True):
            shared = POINTS[len(places)][result.place - 1 :][: places.count(result.place)]
            points[player.name] += Fraction(sum(shared), len(shared))
            wins[player.name] += shared == [12]
            met[player.name] += [other.name for other in table.players if other is not player]
            rounds[player.name] += 1
    assert rounds == {person.name: 3 for person in others} | {
        no_show.name: 1,
        leaver.name: 2,
        latecomer.name: 2,
    }
    assert points[no_show.name] == 0
    merits = {
        name: (points[name], sum(points[rival] for rival in met[name]) / len(met[name]), wins[name])
        for name in met
    }
    (crowning,) = (line for line in text(event).splitlines() if "🏆" in line)
    assert {name for name in met if name in crowning} == {
        name for name in met if merits[name] == max(merits.values())
    }
    standings = (await club.bob.click(event, label="Standings")).response
    shown = text(standings)
    await club.bob.click(standings, label="Next")
    for name, total in points.items():
        assert f"{name} · **{float(total):g} point" in shown + text(standings)
    assert len(club.channel.threads) == 3
    assert ["🏆" in text(message) for message in club.public() if labels(message)] == [True, True]
    champion = next(person for person in people if person.name in crowning)
    assert "Champion of 1 event" in refusal(await club.slash(champion, "stats"))
    assert champion.name in refusal(await club.slash(club.bob, "event list"))


async def test_those_who_joined_early_get_one_ping_to_check_in_and_one_more_if_they_miss_it(club):
    event = await create(club, starts="in 2 hours")
    await join(club, event, club.bob, club.cy, club.dee)
    await club.env.advance_time(110 * 60)
    assert club.pinged() == [{"Bob", "Cy", "Dee"}]
    ping = club.public()[-1]
    await club.restart()
    for person in (club.bob, club.cy):
        club.hands[person] = (await person.click(ping, label="I'm here")).response
    assert "**Press Join to check in:** Dee" in text(event)
    assert club.pinged() == [{"Bob", "Cy", "Dee"}]
    await club.env.advance_time(10 * 60)
    assert club.pinged() == [{"Dee"}]
    assert club.on_turn in (club.bob, club.cy)
    assert "You did not check in" in refusal(await club.dee.click(event, label="My table"))


async def test_whoever_has_waited_a_while_is_pinged_for_their_first_turn(club):
    event = await create(club, game="conquest")
    await join(club, event, club.bob, club.cy)
    await club.env.advance_time(5 * 60)
    await club.ann.click(event, label="Start now")
    in_the_thread = club.env.backend.messages[(await club.stored(1)).channel_id].values()
    assert [user for message in in_the_thread for user in message.ping_user_ids] == [club.on_turn.id]


async def test_without_the_right_to_make_threads_tables_are_played_in_the_channel(club):
    denied = discord.PermissionOverwrite(create_public_threads=False)
    club.channel = club.server.create_text_channel("strict", overwrites={club.server.default_role: denied})
    event = await create(club, game="jh-duel")
    await join(club, event, club.bob, club.cy, club.dee)
    await club.ann.click(event, label="Start now")
    assert club.channel.threads == []
    assert "My hand" in labels(club.public()[1])
    sitting_out = next(person for person, hand in club.hands.items() if "You are in" in text(hand))
    assert "scores as a win" in refusal(await sitting_out.click(event, label="My table"))


@pytest.mark.parametrize("loss", ["deleted", "locked"])
async def test_a_table_whose_thread_is_lost_goes_on_in_the_channel_and_the_next_gets_a_new_one(club, loss):
    event = await create(club, game="conquest", rounds=2)
    await join(club, event, club.bob, club.cy)
    await club.ann.click(event, label="Start now")
    lost = (await club.stored(1)).channel_id
    if loss == "deleted":
        club.env.backend.delete_channel(lost)
        await club.env.settle()
    else:
        club.env.inject_error("PATCH", f"/channels/{lost}/messages/*", status=403, code=160005, times=None)
    await play_a_round(club)
    first = await club.stored(1)
    assert (first.status, first.channel_id) == (Status.FINISHED, club.channel.id)
    assert any("Replay" in labels(message) for message in club.public())
    await club.env.advance_time(BREAK)
    assert (await club.stored(2)).channel_id not in (lost, club.channel.id)


async def test_someone_who_left_their_table_is_not_promised_the_next_round_until_they_join(club):
    event = await create(club)
    await join(club, event, club.bob, club.cy, club.dee)
    await club.ann.click(event, label="Start now")
    await club.env.advance_time(1)
    await club.bob.click((await club.slash(club.bob, "leave")).response, label="Leave")
    assert "Join to play round 2" in refusal(await club.bob.click(event, label="My table"))
    assert "You are in for round 2" in refusal(await club.bob.click(event, label="Join"))
    await play_a_round(club)
    assert "You are in for round 2" in refusal(await club.bob.click(event, label="My table"))


async def test_a_name_stays_text_and_bad_requests_are_answered_privately(club):
    event = await create(club, name="**@everyone** [x](https://a.b)")
    assert r"\*\*\@" in text(event)
    assert "Manage Events" in refusal(await club.bob.click(event, label="Start now"))
    assert "It takes two" in refusal(await club.ann.click(event, label="Start now"))
    assert "not in this event" in refusal(await club.bob.click(event, label="Leave"))
    assert "no such event" in refusal(await club.forge(club.bob, event, "ch:eventjoin:0:2"))
    assert "not organising" in refusal(await club.slash(club.bob, "event cancel"))
    assert (await club.slash(club.bob, "event create", starts="8")).response.ephemeral
    assert len(club.public()) == 1


async def test_the_organiser_removes_an_entrant_and_cancels(club):
    event = await create(club)
    await join(club, event, club.bob, club.cy)
    await club.ann.click(
        (await club.slash(club.ann, "event remove", member=club.bob)).response, label="Remove"
    )
    assert "**1 in:** Cy" in text(event)
    await club.ann.click((await club.slash(club.ann, "event cancel")).response, label="Cancel it")
    assert "cancelled" in text(event)
    assert labels(event) == []


async def test_a_start_is_read_in_the_servers_zone(club):
    admin = club.member(
        "Mod", roles=[club.server.create_role("Mods", permissions=discord.Permissions(manage_guild=True))]
    )
    assert "Asia/Tokyo" in refusal(await club.slash(admin, "admin timezone", zone="tokyo"))
    # simcord's day begins at midnight UTC, which is 09:00 in Tokyo.
    midnight = int(club.env.now().timestamp()) // 86400 * 86400
    assert f"<t:{midnight + 11 * 3600}:F>" in text(await create(club, starts="20:00"))


async def test_a_deleted_message_comes_back_and_a_deleted_channel_calls_the_event_off(club):
    event = await create(club)
    club.env.backend.delete_message(club.channel.id, event.id)
    await club.env.settle()
    await club.env.advance_time(60)
    assert "Join" in labels(club.table)
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert not (await overview(club)).event.live


async def test_the_list_hides_an_event_in_a_channel_that_the_asker_cannot_see(club):
    await create(club)
    hidden = {club.cy: discord.PermissionOverwrite(view_channel=False)}
    secret = club.server.create_text_channel("secret", overwrites=hidden)
    await club.bob.slash(secret, "event create", name="Surprise party")
    assert "Surprise" in refusal(await club.slash(club.dee, "event list"))
    assert "Surprise" not in refusal(await club.slash(club.cy, "event list"))


async def test_a_join_from_a_table_does_not_bring_back_someone_who_then_leaves_it(club):
    event = await create(club)
    await join(club, event, club.bob, club.cy, club.dee)
    await club.ann.click(event, label="Start now")
    await club.env.advance_time(1)
    await club.bob.click(event, label="Join")
    await club.bob.click((await club.slash(club.bob, "leave")).response, label="Leave")
    await play_a_round(club)
    await club.env.advance_time(BREAK)
    assert {player.name for player in (await club.stored(2)).players} == {"Cy", "Dee"}


async def test_a_round_is_seen_at_the_foot_of_a_chatty_channel_and_a_latecomer_gets_no_bye(club):
    event = await create(club, game="conquest", rounds=2)
    await join(club, event, club.bob, club.cy)
    await club.ann.click(event, label="Start now")
    listing = (await club.slash(club.dee, "event list")).response
    await club.dee.click(listing, label="Join")
    await play_a_round(club)
    assert "Event points" in text(club.hands[club.bob])
    chat = await club.cy.send(club.channel, "good game")
    await club.env.advance_time(BREAK)
    notice = club.public()[-1]
    assert notice.id > chat.id
    assert "round 2 of 2 has begun" in text(notice)
    assert "My table" in labels(notice)
    assert club.dee.id in (await club.stored(2)).present


async def test_start_now_asks_first_when_the_night_is_hours_away_and_a_second_tap_ends_no_check_in(club):
    event = await create(club, starts="in 5 hours")
    await join(club, event, club.bob, club.cy, club.dee)
    assert "Add computer" not in labels(event)
    await club.env.advance_time(3600)
    question = (await club.ann.click(event, label="Start now")).response
    assert "early?" in text(question)
    button = next(part["custom_id"] for part in parts(question, 2) if part["label"] == "Start now")
    await club.forge(club.ann, question, button)
    await join(club, event, club.bob, club.cy)
    await club.forge(club.ann, question, button)
    await club.ann.click(event, label="Start now")
    assert [entrant.name for entrant in (await overview(club)).event.to_check_in] == ["Dee"]


async def test_an_edit_keeps_the_sign_ups_and_tells_them_once(club):
    event = await create(club, starts="in 2 hours")
    await join(club, event, club.bob, club.cy)
    await club.env.advance_time(1)
    answer = await club.slash(club.ann, "event edit", starts="20:00", game="conquest", name="Late show")
    assert "no local time zone is set" in refusal(answer)
    await club.restart()
    assert club.pinged() == [{"Bob", "Cy"}]
    assert all(words in text(event) for words in ("Late show", "Conquest", "**2 in:**"))


async def test_manage_events_is_enough_and_a_removal_names_the_person_and_their_points(club):
    role = club.server.create_role("Hosts", permissions=discord.Permissions(manage_events=True))
    host, event = club.member("Host", roles=[role]), await create(club, game="conquest")
    await join(club, event, club.bob, club.cy, club.dee)
    await host.click(event, label="Start now")
    bye = next(person for person, hand in club.hands.items() if "bye" in text(hand))
    question = refusal(await club.slash(host, "event remove", member=bye))
    assert f"Remove {bye.name} from" in question
    assert "12 points" in question


async def test_tables_knows_of_an_open_night(club):
    await create(club, name="Friday cards")
    assert "Friday cards" in refusal(await club.slash(club.bob, "tables"))


async def test_two_entrants_with_one_name_are_told_apart(club):
    event = await create(club)
    await join(club, event, club.bob, club.member("Bob"))
    assert len(set(text(event).partition("**2 in:** ")[2].splitlines()[0].split(" and "))) == 2
