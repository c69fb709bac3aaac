"""Discord's faults, moderators' deletions, and our own mistakes."""

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.storage.tables import tables
from bot.table import Closure
from bot.ui.screens.playing import table as table_screens
from tests.e2e.club import has_picture, labels, moves, refusal, text

EDITS = "/channels/*/messages/*"


@pytest.fixture
async def late(club):
    """A table past its first quarter of an hour, so that it is edited through its channel."""
    await club.start(club.ann, club.bob, clock="relaxed", stake="tea")
    await club.press()
    await club.env.advance_time(901)
    club.hands[club.waiting] = (await club.slash(club.waiting, "hand")).response
    return club


def edits(club):
    return club.calls_since(0).count(("PATCH", "channels"))


async def test_after_a_passing_fault_the_edit_is_tried_again_with_backoff(late):
    late.env.settle_timeout = 0.9
    late.env.inject_error("PATCH", EDITS, status=503, times=3)
    await late.press()
    late.env.settle_timeout = 20
    tries = []
    for _ in range(8):
        tries.append(edits(late))
        await late.env.advance_time(1)
    assert tries == [1, 2, 2, 3, 3, 3, 3, 4]
    assert "50 cards to go" in text(late.table)


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (400, 30046), (400, 50083)])
async def test_a_message_that_is_gone_or_takes_no_more_edits_is_posted_anew(late, status, code):
    late.env.inject_error("PATCH", EDITS, status=status, code=code)
    await late.press()
    assert "50 cards to go" in text(late.public()[-1])
    await late.press()
    assert edits(late) == 2


@pytest.mark.parametrize(("status", "code"), [(404, 10003), (403, 160005)])
async def test_a_channel_that_is_gone_or_a_locked_thread_closes_the_table(late, status, code):
    late.env.inject_error("*", "/channels/*", status=status, code=code, times=None)
    await late.press()
    assert (await late.stored()).closure is Closure.DELETED
    assert edits(late) == 1


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027)])
async def test_a_dead_token_is_dropped_for_the_channel(club, status, code):
    lobby = await club.lobby(club.ann)
    club.env.inject_error("PATCH", "/webhooks/*", status=status, code=code)
    await club.bob.click(lobby, label="Join")
    assert "Bob" in text(lobby)
    assert edits(club) == 1


@pytest.mark.parametrize(("code", "times"), [(50035, 2), (200000, 1)])
async def test_refused_content_is_sent_again_without_what_people_wrote(late, code, times):
    late.env.inject_error("PATCH", EDITS, status=400, code=code, times=times)
    await late.press()
    assert "50 cards to go" in text(late.table)
    assert not any(words in text(late.table) for words in ("Ann", "Bob", "tea"))


async def test_without_attach_files_in_mid_game_play_goes_on_in_text(late):
    late.env.inject_error("PATCH", EDITS, status=403, code=50013)
    await late.press()
    assert "50 cards to go" in text(late.table)
    assert not has_picture(late.table)
    assert "The line" in text(late.table)
    await late.press()
    assert "Attach Files" in text(late.hands[late.on_turn])


async def test_without_access_there_are_no_retries_and_the_players_are_told(late):
    late.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    for _ in range(4):
        await late.press()
    await late.env.advance_time(30)
    assert edits(late) == 1
    assert "View Channel" in text(late.hands[late.on_turn])
    late.env.backend.faults.clear()
    await late.env.advance_time(30)
    await late.press()
    assert "46 cards to go" in text(late.table)


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (500, 0), (400, 40060)])
async def test_a_move_whose_answer_is_lost_still_counts_once_and_the_hand_catches_up(club, status, code):
    await club.start(club.ann, club.bob)
    mover = club.on_turn
    club.env.inject_error("POST", "/interactions/*", status=status, code=code)
    await club.press()
    assert len((await club.stored()).play.moves) == 1
    assert not moves(club.hands[mover])


def channel_without(club, **denied):
    return club.server.create_text_channel(
        "strict", overwrites={club.server.default_role: discord.PermissionOverwrite(**denied)}
    )


async def test_a_missing_permission_is_named_before_a_table_opens(club):
    owner = club.member(
        "Owner", roles=[club.server.create_role("All", permissions=discord.Permissions.all())]
    )
    result = await owner.slash(channel_without(club, send_messages=False), "play")
    assert "Send Messages permission" in refusal(result)


@pytest.mark.parametrize("may_connect", [True, False])
async def test_a_voice_channels_chat_needs_connect(club, may_connect):
    voice = club.server.create_voice_channel("lounge")
    bot = club.env.bot.user.id
    connect = discord.Permissions(connect=True).value
    club.env.backend.set_overwrite(
        voice.id, Overwrite(bot, OverwriteType.MEMBER, *((connect, 0) if may_connect else (0, connect)))
    )
    await club.env.settle()
    answer = (await club.ann.slash(voice, "play")).response
    assert ("Connect permission" in text(answer), answer.ephemeral) == (not may_connect, not may_connect)


async def test_a_channel_without_attach_files_plays_in_text(club):
    club.channel = channel_without(club, attach_files=False)
    await club.start(club.ann, club.bob)
    await club.press()
    assert not any(map(has_picture, (club.table, *club.hands.values())))
    assert "The line" in text(club.table)
    assert "The line" in text(club.hands[club.on_turn])
    assert "Attach Files" in text(club.hands[club.on_turn])


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_deleted_table_is_posted_again(club, restarted):
    old = await club.start(club.ann, club.bob)
    if restarted:
        await club.restart()
    club.env.backend.delete_message(club.channel.id, old.id)
    await club.env.settle()
    assert club.table.id != old.id
    assert "My hand" in labels(club.table)


async def test_a_deleted_lobby_closes_and_frees_its_seats(club):
    lobby = await club.lobby(club.ann, club.bob)
    club.env.backend.delete_message(club.channel.id, lobby.id)
    await club.env.settle()
    assert club.public() == []
    assert "not at any table" in refusal(await club.slash(club.bob, "hand"))


async def test_a_deleted_channel_closes_its_tables_unrated_and_stops_their_clocks(club):
    await club.start(club.ann, club.bob)
    elsewhere = club.server.create_text_channel("other")
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    before = len(club.env.http_requests)
    await club.env.advance_time(3600)
    assert club.calls_since(before) == []
    assert "not at any table" in refusal(await club.ann.slash(elsewhere, "hand"))
    assert "No finished games" in refusal(await club.ann.slash(elsewhere, "history"))


async def test_after_a_restart_only_tables_that_are_behind_catch_up_and_at_five_a_second(club):
    lobbies = [await club.lobby(club.ann) for _ in range(8)]
    club.env.inject_error("PATCH", "*", status=403, code=50001, times=None)
    for lobby in lobbies[:6]:
        await club.bob.click(lobby, label="Join")
    club.env.backend.faults.clear()
    before, began = edits(club), club.env.now()
    await club.restart()
    assert edits(club) - before == 6
    assert (club.env.now() - began).total_seconds() == pytest.approx(1, abs=0.01)
    assert ["Bob" in text(lobby) for lobby in lobbies] == [True] * 6 + [False] * 2


async def test_our_own_fault_in_a_move_is_apologised_for_and_loses_nothing(club, monkeypatch, errors_logged):
    await club.start(club.ann, club.bob)
    with monkeypatch.context() as patch:
        patch.setattr(tables, "changes", None)
        assert "something went wrong" in refusal(await club.press())
    errors_logged.clear()
    await club.press()
    assert len((await club.stored()).play.moves) == 1


async def test_a_position_that_cannot_be_laid_out_is_said_to_be_so(club, monkeypatch, errors_logged):
    await club.start(club.ann, club.bob)
    monkeypatch.setattr(table_screens, "_blocks", None)
    await club.press()
    assert "cannot show this position" in text(club.table)
    errors_logged.clear()


async def test_a_table_that_is_deleted_again_and_again_waits_for_its_next_move(club):
    await club.start(club.ann, club.bob)
    await club.press()
    for _ in range(3):
        club.env.backend.delete_message(club.channel.id, club.table.id)
        await club.env.settle()
    assert club.public() == []
    await club.press()
    assert "50 cards to go" in text(club.table)


async def test_a_last_frame_that_was_refused_is_mended_at_the_next_press(late):
    late.env.inject_error("PATCH", EDITS, status=403, code=50001)
    await late.bob.click((await late.slash(late.bob, "leave")).response, label="Leave")
    await late.ann.click(late.table, label="My hand")
    assert "**Ann** wins!" in text(late.table)


async def test_names_return_a_minute_after_they_were_refused(late):
    late.env.inject_error("PATCH", EDITS, status=400, code=200000)
    await late.press()
    await late.env.advance_time(60)
    await late.press()
    assert "Ann" in text(late.table)
