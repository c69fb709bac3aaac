"""A board that stays up, a season's podium, a card to show, and bans."""

import discord
import pytest

from bot.runtime.clock import DAY
from bot.ui.delivery.requests import painter
from tests.e2e.club import labels, moves, refusal, text

BARRED = "An admin has barred you from this server's card games."


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    monkeypatch.setattr(painter.Painter, "may_upload", lambda self, server_id: False)


@pytest.fixture
async def admin(club):
    role = club.server.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    return club.member("Zed", roles=[role])


async def loses(club, loser, winner):
    """By resigning once the opening is over."""
    lobby = await club.lobby(loser, winner)
    club.hands = {loser: (await loser.click(lobby, label="Start")).response}
    club.hands[winner] = (await club.slash(winner, "hand")).response
    for _ in range(8):
        await club.press()
    await loser.click((await club.slash(loser, "leave")).response, label="Leave")
    return lobby


def boards(club):
    return [each for each in club.public() if "My place" in labels(each)]


def edits_of(club, message):
    return sum(r.method == "PATCH" and r.path.endswith(str(message.id)) for r in club.env.http_requests)


async def test_a_result_the_card_and_the_board_tell_one_story(club):
    table = await loses(club, club.ann, club.bob)
    assert "**Season:** Bob +1 (#1) · Ann −1 (#2)" in text(table)
    assert "🥇 Bob · **+1** · beat 1, lost to 0" in text((await club.slash(club.cy, "leaderboard")).response)
    card = (await club.slash(club.bob, "stats")).response
    shown = (await club.bob.click(card, label="Show everyone")).response
    assert not shown.ephemeral
    assert text(shown).splitlines()[1:4] == [
        "🥇 **#1 of 2 in season 1**",
        "**+1** · beat 1, lost to 0",
        "Form: 🟩",
    ]
    assert "Show everyone" not in labels((await club.slash(club.ann, "stats", member=club.bob)).response)


async def test_a_posted_board_follows_results_at_most_once_a_minute_and_outlasts_a_restart(club, admin):
    await club.slash(admin, "admin board")
    (board,) = boards(club)
    await loses(club, club.ann, club.bob)
    await loses(club, club.cy, club.bob)
    assert edits_of(club, board) == 0
    await club.restart()
    await club.env.advance_time(61)
    assert "🥇 Bob · **+2**" in text(board)
    await club.env.advance_time(600)
    await club.restart()
    assert edits_of(club, board) == 1
    assert "**You**" in text((await club.ann.click(board, label="My place")).response)

    await club.bob.click((await club.slash(club.bob, "forget-me")).response, label="Forget me")
    await club.env.advance_time(61)
    assert "Bob" not in text(board)


async def test_a_new_board_replaces_the_last_and_deleting_it_ends_it(club, admin):
    for _ in range(2):
        await club.slash(admin, "admin board")
    (board,) = boards(club)
    club.env.backend.delete_message(club.channel.id, board.id)
    for loser in (club.ann, club.cy):
        await loses(club, loser, club.bob)
        await club.env.advance_time(61)
    assert (boards(club), edits_of(club, board)) == ([], 1)


async def test_a_month_ends_in_one_podium_a_title_and_a_fresh_board(club, admin):
    await club.slash(admin, "admin board")
    assert "Seasons are monthly" in text((await club.slash(admin, "admin season", monthly=True)).response)
    await loses(club, club.ann, club.bob)
    await club.env.advance_time(32 * DAY)
    await club.restart()
    (podium,) = (each for each in club.public() if "Final board" in labels(each))
    assert text(podium).splitlines()[:3] == [
        "### 🏆 Season 1 is over",
        "**Bob is the champion!**",
        "🥇 Bob · **+1** · beat 1, lost to 0",
    ]
    assert "Season 1" in text((await club.ann.click(podium, label="Final board")).response)
    assert "Champion of season 1" in text((await club.slash(club.bob, "stats")).response)
    assert "Nobody is on this board yet." in text(boards(club)[0])


async def test_a_season_ended_by_hand_has_its_podium_too(club, admin):
    await loses(club, club.ann, club.bob)
    await admin.click((await club.slash(admin, "admin season")).response, label="Start season 2")
    await club.env.advance_time(5)
    assert "Bob is the champion!" in text(club.public()[-1])


async def test_a_ban_clears_up_bars_everything_outlasts_forgetting_and_can_be_lifted(club, admin):
    troll = club.bob
    result = await loses(club, club.ann, troll)
    game = await club.lobby(club.cy, troll, game="conquest")
    await club.cy.click(game, label="Start")
    own, others = await club.lobby(troll, club.dee, stake="an insult"), await club.lobby(club.ann, troll)
    own_night = (await club.slash(troll, "event create", starts="in 3 hours", repeat=True)).response
    night = (await club.slash(club.ann, "event create", starts="in 3 hours", repeat=True)).response
    await troll.click(night, label="Every week")

    assert "barred" in text((await club.slash(admin, "admin ban", member=troll)).response)
    await club.env.advance_time(5)

    assert "An admin closed this table" in text(own) and "insult" not in text(own)
    assert "**Bob** resigned" in text(game)
    assert "This event was cancelled." in text(own_night)
    assert "Bob" not in text(others) + text(night) + text((await club.slash(club.cy, "leaderboard")).response)
    assert refusal(await troll.click(result, label="Rematch")) == BARRED
    await troll.click((await club.slash(troll, "forget-me")).response, label="Forget me")
    await club.restart()
    for command in ("play", "daily", "event create"):
        assert refusal(await club.slash(troll, command)) == BARRED
    for message, label in (
        (others, "Join"),
        (night, "Join"),
        (night, "Every week"),
        (game, "Deal me in next"),
    ):
        assert refusal(await troll.click(message, label=label)) == BARRED
    board = (await club.slash(troll, "leaderboard")).response
    assert refusal(await troll.click(board, label="Show everyone")) == BARRED

    await club.slash(admin, "admin ban", member=troll, undo=True)
    assert moves((await club.slash(troll, "daily")).response)
