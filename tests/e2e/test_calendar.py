"""A scheduled night in the server's own list of events."""

from dataclasses import replace
from datetime import datetime, timedelta

import discord
import pytest
import simcord
from simcord.backend import serializers

from bot.events import Cause, Pace
from bot.runtime.clock import DAY
from bot.sessions.events import timetable
from bot.storage import calendar
from bot.ui.delivery.events.calendar import SECONDS_BETWEEN_TRIES
from tests.e2e.club import refusal, text
from tests.e2e.places import admin_of, join_thread, private_thread

HOUR = 3600
ACTIVE = 2
CREATE = "POST", "/guilds/*/scheduled-events"
DELETE = "DELETE", "/guilds/*/scheduled-events/*"


async def create(club, starts="in 5 hours", **options):
    return (await club.slash(club.ann, "event create", starts=starts, **options)).response


async def change(club, how):
    with club.env.time_context():
        store = club.env.bot.sessions.events.store
        async with store.locked(1) as event:
            await store.save(event, how(event))
        await club.env.bot.sessions.events.advance(1)
        # simcord waits only for the tasks that the bot itself has started.
        for jobs in club.env.bot.stage.jobs:
            await jobs.finish()
    await club.env.settle()


async def put_off(club, seconds):
    now = club.env.now().timestamp()
    await change(club, lambda event: replace(event, progress=timetable.opened(Pace.LIVE, now + seconds, now)))


async def forget_ann(club):
    await club.ann.click((await club.slash(club.ann, "forget-me")).response, label="Forget me")


async def cancel(club):
    await change(club, lambda event: timetable.called_off(event, Cause.CANCELLED, 0))


async def start_now(club):
    await change(club, lambda event: timetable.start_now(event, club.env.now().timestamp()))


async def join(event, *people):
    for person in people:
        await person.click(event, label="Join")


async def allow(club, **permissions):
    roles = club.env.backend.get_guild(club.server.id).roles.values()
    (role,) = (each for each in roles if each.managed)
    held = discord.Permissions(role.permissions)
    held.update(**permissions)
    club.env.backend.edit_role(club.server.id, role.id, {"permissions": held.value})
    await club.env.settle()


def entries(club):
    return list(club.env.backend.get_guild(club.server.id).scheduled_events.values())


def calls(club):
    return [each.method for each in club.env.http_requests if "/scheduled-events" in each.path]


def link(club, message):
    return f"https://discord.com/channels/{club.server.id}/{club.channel.id}/{message.id}"


def minutes_until(club, moment):
    return round((datetime.fromisoformat(moment) - club.env.now()) / timedelta(minutes=1))


async def test_a_scheduled_night_is_listed_with_a_link_and_joining_or_restarting_costs_no_call(club):
    event = await create(club, name="*Friday* cards_")
    await join(event, club.bob, club.cy)
    await club.restart()
    (entry,) = entries(club)
    assert entry.name == "*Friday* cards_"
    assert entry.entity_metadata == {"location": link(club, event)}
    assert entry.description == f"Havoc on Parade · 3 rounds\nTo play, press Join here: {link(club, event)}"
    assert minutes_until(club, entry.scheduled_start_time) == 300
    assert minutes_until(club, entry.scheduled_end_time) == 300 + 3 * 25
    assert calls(club) == ["GET", "POST"]


async def test_it_follows_edits_and_cancelling(club):
    await create(club)
    (entry,) = entries(club)
    assert entry.name == "Havoc on Parade night"
    await put_off(club, DAY)
    assert entries(club) == [entry]
    assert minutes_until(club, entry.scheduled_start_time) == 24 * 60
    await cancel(club)
    assert entries(club) == []


async def test_the_link_follows_a_message_that_is_posted_again(club):
    first = await create(club)
    club.env.backend.delete_message(club.channel.id, first.id)
    await club.env.advance_time(61)
    (entry,) = entries(club)
    assert club.table.id != first.id
    assert entry.entity_metadata == {"location": link(club, club.table)}
    assert entry.description.endswith(link(club, club.table))


async def test_without_the_permission_nothing_is_asked_until_it_is_given(club):
    await allow(club, create_events=False)
    event = await create(club)
    await join(event, club.bob)
    assert "Bob" in text(event) and calls(club) == []
    await allow(club, create_events=True)
    await club.restart()
    assert len(entries(club)) == 1


async def test_a_night_with_no_time_is_not_listed_even_while_people_check_in(club):
    event = await create(club, starts="")
    await join(event, club.bob, club.cy)
    await club.env.advance_time(HOUR)
    await start_now(club)
    assert club.pinged() == [{"Bob", "Cy"}] and calls(club) == []


async def test_a_night_started_early_begins_in_the_list_too(club):
    await join(await create(club), club.bob, club.cy, club.dee)
    await start_now(club)
    await club.env.advance_time(61)
    (entry,) = entries(club)
    assert entry.status == ACTIVE
    assert minutes_until(club, entry.scheduled_end_time) == 3 * 25


@pytest.mark.parametrize("options", [{"pace": "slow"}, {"rounds": 1}])
async def test_it_leaves_the_list_when_nobody_can_join_any_more(club, options):
    await join(await create(club, starts="in 48 hours", **options), club.bob, club.cy, club.dee)
    assert len(entries(club)) == 1
    await start_now(club)
    await club.env.advance_time(1)
    assert (await club.stored()).live and entries(club) == []


async def test_an_entry_that_has_begun_changes_its_words_and_keeps_its_times(club):
    await join(await create(club, starts="in 20 minutes", name="Ann's night"), club.bob, club.cy, club.dee)
    await club.env.advance_time(21 * 60)
    assert calls(club) == ["GET", "POST"]
    await forget_ann(club)
    (entry,) = entries(club)
    assert (entry.status, entry.name) == (ACTIVE, "Havoc on Parade night")
    assert minutes_until(club, entry.scheduled_start_time) == -1


async def test_a_week_that_is_called_off_gives_way_to_the_next(club):
    await create(club, starts="in 20 minutes", repeat=True)
    await club.env.advance_time(20 * 60)
    (entry,) = entries(club)
    assert minutes_until(club, entry.scheduled_start_time) == 7 * 24 * 60
    assert entry.entity_metadata == {"location": link(club, club.public()[-1])}


async def test_an_entry_that_someone_deleted_stays_away(club):
    await create(club)
    club.env.backend.delete_scheduled_event(club.server.id, entries(club)[0].id)
    await put_off(club, DAY)
    await club.restart()
    await put_off(club, 2 * DAY)
    assert entries(club) == [] and calls(club).count("POST") == 1


async def test_a_crash_before_its_id_was_stored_makes_no_second_entry(club):
    await create(club)
    (entry,) = entries(club)
    with club.env.time_context():
        await calendar.set_entry(club.env.bot.sessions.database.writer, 1, None, "")
    await club.restart()
    assert entries(club) == [entry]
    await cancel(club)
    assert entries(club) == []


async def test_a_members_own_entry_with_the_same_link_is_left_alone(club):
    await allow(club, create_events=False)
    theirs = club.env.backend.create_scheduled_event(
        club.server.id,
        name="Come along",
        entity_type=3,
        scheduled_start_time=(club.env.now() + timedelta(hours=5)).isoformat(),
        creator_id=club.bob.id,
        entity_metadata={"location": link(club, await create(club))},
    )
    await allow(club, create_events=True)
    await club.restart()
    await cancel(club)
    assert entries(club) == [theirs] and theirs.name == "Come along"


async def hidden_channel(club):
    role = club.server.create_role("Staff")
    club.ann = club.member("Eve", roles=[role])
    (bots,) = (each for each in club.server.roles.values() if each.name == club.env.bot.user.name)
    seen, unseen = (discord.PermissionOverwrite(view_channel=each) for each in (True, False))
    overwrites = {club.server.default_role: unseen, role: seen, bots: seen}
    club.channel = club.server.create_text_channel("staff", overwrites=overwrites)


async def hidden_thread(club):
    club.channel = await private_thread(club)
    await join_thread(club)


@pytest.mark.parametrize("hide", [hidden_channel, hidden_thread])
async def test_a_night_that_not_everyone_can_see_is_not_listed(club, hide):
    await hide(club)
    event = await create(club, name="Surprise party")
    assert not event.ephemeral and "Surprise party" in text(event)
    assert calls(club) == []


async def test_a_night_in_a_public_thread_is_listed_and_stays_so_when_that_is_archived(club):
    thread = club.env.backend.create_thread(club.channel.id, "open", club.ann.id)
    await club.env.settle()
    club.channel = simcord.ChannelHandle(club.env, club.server, thread)
    await create(club)
    archived = serializers.thread_payload(club.env.backend, thread)
    archived["thread_metadata"]["archived"] = True
    club.env.backend.emit("THREAD_UPDATE", archived)
    await club.env.settle()
    assert club.env.bot.get_channel(thread.id) is None
    await put_off(club, DAY)
    (entry,) = entries(club)
    assert minutes_until(club, entry.scheduled_start_time) == 24 * 60


async def test_a_name_that_automod_refuses_gives_way_to_the_games(club):
    club.env.inject_error(*CREATE, status=400, code=200000)
    event = await create(club, name="Rude words")
    await join(event, club.bob)
    assert [entry.name for entry in entries(club)] == ["Havoc on Parade night"]
    assert calls(club) == ["GET", "POST", "GET", "POST"]


async def test_an_organiser_who_is_forgotten_takes_the_name_along(club):
    await create(club, name="Ann's night")
    await forget_ann(club)
    assert [entry.name for entry in entries(club)] == ["Havoc on Parade night"]


@pytest.mark.parametrize(("status", "code"), [(400, 30038), (403, 50013)], ids=["full list", "forbidden"])
async def test_a_refusal_is_not_tried_again_until_the_night_changes(club, status, code):
    club.env.inject_error(*CREATE, status=status, code=code)
    event = await create(club)
    await join(event, club.bob)
    await club.env.advance_time(SECONDS_BETWEEN_TRIES)
    assert "Bob" in text(event) and calls(club) == ["GET", "POST"]
    await put_off(club, DAY)
    assert len(entries(club)) == 1


async def test_a_passing_fault_is_made_up_later_or_after_a_restart(club):
    club.env.inject_error(*CREATE, status=503)
    await join(await create(club), club.bob)
    assert calls(club) == ["GET", "POST"] and entries(club) == []
    await club.env.advance_time(SECONDS_BETWEEN_TRIES)
    club.env.inject_error(*DELETE, status=503, times=None)
    await cancel(club)
    assert len(entries(club)) == 1
    club.env.backend.faults.clear()
    await club.restart()
    assert entries(club) == []


async def test_the_check_names_the_permission_and_does_not_fail_without_it(club):
    admin = admin_of(club)
    assert "✅ List game nights" in refusal(await club.slash(admin, "admin check"))
    await allow(club, create_events=False)
    report = refusal(await club.slash(admin, "admin check"))
    assert "⚪ List game nights" in report and "Create Events" in report and "ready for play" in report
    assert calls(club) == []
