"""`/admin check`."""

import discord
import pytest

from bot.ui.delivery.requests.pacer import Lane
from tests.e2e.club import has_picture, refusal, text
from tests.e2e.places import admin_of, join_thread, leave_out_the_bot, private_thread

SEND = "POST", "/channels/*/messages"
EDIT = "PATCH", "/channels/*/messages/*"
THREAD = "POST", "/channels/*/threads"


def move_to_a_channel(club, **permissions):
    overwrites = {club.server.default_role: discord.PermissionOverwrite(**permissions)}
    club.channel = club.server.create_text_channel("other", overwrites=overwrites)


def allow_deleting_threads(club):
    # simcord asks for Manage Channels, where Discord asks for Manage Threads.
    move_to_a_channel(club, manage_threads=True, manage_channels=True)


async def check(club):
    result = await club.slash(admin_of(club), "admin check")
    assert not has_picture(result.response)
    return refusal(result)


def failed(report):
    return [line.removeprefix("❌ ") for line in report.splitlines() if line.startswith("❌")]


async def test_every_trial_waits_its_turn_and_nothing_is_left(club, monkeypatch):
    allow_deleting_threads(club)
    pacer, lanes = club.env.bot.stage.pacer, []
    request = pacer.request
    monkeypatch.setattr(pacer, "request", lambda lane: lanes.append(lane) or request(lane))
    report = await check(club)
    assert "ready for play" in report
    assert report.count("✅") == 8
    assert club.public() == [] and not club.channel.threads
    sent = [request for request in club.env.http_requests if request.path.startswith("/channels/")]
    assert len(lanes) == len(sent)
    assert lanes[0] == Lane(club.server.id, club.channel.id, "send")
    (ping,) = (request.json for request in sent if (request.json or {}).get("content"))
    assert ping["content"].startswith(f"<@{ping['allowed_mentions']['users'][0]}>")


async def test_no_thread_is_made_that_could_not_be_deleted(club):
    move_to_a_channel(club, manage_threads=False)
    report = await check(club)
    assert "ready for play" in report
    assert "Start a thread: not tried" in report and "Manage Threads" in report
    assert not any(request.path.endswith("/threads") for request in club.env.http_requests)


@pytest.mark.parametrize(("wanted", "failures"), [(False, []), (True, ["Start a thread"])])
async def test_permissions_for_threads_matter_only_when_threads_are_on(club, wanted, failures):
    await club.slash(admin_of(club), "admin threads", enabled=wanted)
    move_to_a_channel(club, create_public_threads=False)
    report = await check(club)
    assert failed(report) == failures
    assert ("Give me the Create Public Threads permission" in report) == wanted


@pytest.mark.parametrize(
    ("route", "status", "code", "failure", "cause"),
    [
        (SEND, 403, 160005, "Post a message", "locked"),
        (SEND, 400, 200000, "Post a message", "AutoMod"),
        (SEND, 403, 50013, "Post a message", "seem to have the permissions"),
        (SEND, 404, 10003, "Post a message", "was deleted"),
        (SEND, 503, 0, "Post a message", "fault of its own"),
        (SEND, 429, 0, "Post a message", "slow down"),
        (SEND, 403, 40333, "Post a message", "status 403, code 40333"),
        (EDIT, 403, 400001, "Edit it with a picture", "limiting uploads"),
        (EDIT, 400, 50035, "Edit it with a picture", "status 400, code 50035"),
        (EDIT, 404, 10008, "Edit it with a picture", "another bot"),
        (EDIT, 400, 50083, "Edit it with a picture", "thread is closed"),
        (("PATCH", "/webhooks/*"), 403, 400001, "Edit that with a picture", "limiting uploads"),
        (THREAD, 400, 160006, "Start a thread", "active threads"),
    ],
)
async def test_each_error_is_given_its_own_cause(club, route, status, code, failure, cause):
    allow_deleting_threads(club)
    club.env.inject_error(*route, status=status, code=code)
    report = await check(club)
    assert failed(report) == [failure]
    assert cause in report and "Give me" not in report
    assert club.public() == [] and not club.channel.threads


async def test_a_missing_permission_is_named_once_and_fails_even_what_discord_lets_through(club):
    move_to_a_channel(club, attach_files=False)
    club.env.inject_error(*EDIT, status=403, code=50013)
    report = await check(club)
    assert failed(report) == ["Edit it with a picture", "Edit that with a picture"]
    assert report.count("Give me the Attach Files permission") == 1


async def test_what_needs_a_post_is_not_tried_without_one(club):
    move_to_a_channel(club, send_messages=False)
    report = await check(club)
    assert failed(report) == ["Post a message"]
    assert "Give me the Send Messages permission" in report
    assert "Ping you: not tried" in report and "Start a thread: not tried" in report


async def test_an_install_without_the_bot_is_the_only_advice(club):
    await club.slash(admin_of(club), "admin threads", enabled=True)
    move_to_a_channel(club, create_public_threads=False)
    await club.env.settle()
    leave_out_the_bot(club)
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    report = await check(club)
    assert report.count("add me as a member") == 1
    assert "Give me" not in report


@pytest.mark.parametrize("was_in_it", [False, True])
async def test_a_private_thread_asks_for_a_mention(club, was_in_it):
    club.channel = await private_thread(club)
    if was_in_it:
        await join_thread(club)
    club.env.inject_error(*SEND, status=403, code=50001)
    report = await check(club)
    assert f"mention <@{club.env.bot.user.id}>" in report
    assert "Start a thread" not in report


async def test_a_channel_that_the_house_rules_leave_out_is_not_called_ready(club):
    await club.slash(admin_of(club), "admin channels", allow=club.server.create_text_channel("parlour"))
    assert failed(await check(club)) == ["Open a table here"]


async def test_one_refused_deletion_is_reported_and_does_not_stop_the_others(club):
    club.env.inject_error("DELETE", "/channels/*/messages/*", status=503)
    assert failed(await check(club)) == ["Clean up"]
    assert len(club.public()) == 1


async def test_a_picture_that_was_not_drawn_does_not_pass(club, monkeypatch):
    monkeypatch.setattr("bot.ui.delivery.requests.painter.LONGEST_QUEUE", 0)
    assert failed(await check(club)) == ["Edit it with a picture", "Edit that with a picture"]


async def test_the_report_comes_anew_if_the_private_message_takes_no_edit(club):
    club.env.inject_error("PATCH", "/webhooks/*", status=400, code=50035, times=None)
    (report,) = (await club.slash(admin_of(club), "admin check")).followups
    assert report.ephemeral
    assert failed(text(report)) == ["Edit that with a picture"]


async def test_it_counts_against_what_one_person_may_post(club):
    admin = admin_of(club)
    for _ in range(12):
        await club.slash(admin, "admin check")
    before = len(club.env.http_requests)
    assert "post a lot" in refusal(await club.slash(admin, "admin check"))
    assert club.calls_since(before) == [("POST", "interactions")]
