from pathlib import Path

import discord
import pytest

from bot.cli import main
from games.havoc.present.regiments import short_names
from tests.e2e.club import has_picture, labels, menu, refusal, text


@pytest.fixture
async def played(club):
    """Bob resigned to Ann after the opening."""
    await club.start(club.ann, club.bob)
    club.hands_dealt = (await club.stored()).play.state.hands
    for _ in range(6):
        await club.press()
    await club.bob.click((await club.slash(club.bob, "leave")).response, label="Leave")
    return club


async def test_the_result_shows_each_rating_change(played):
    seats = {player.name: seat + 1 for seat, player in enumerate((await played.stored()).players)}
    assert "🏆 **Ann** wins!" in text(played.table)
    assert "🥇 **Ann**\n🏳️ **Bob** · left" in text(played.table)
    details = text((await played.ann.click(played.table, label="Details")).response)
    assert f"🥇 **Ann** (seat {seats['Ann']})\n🏳️ **Bob** (seat {seats['Bob']}) · left" in details
    assert "Ann: rating 1053? (+53) · Bob: rating 947? (−53)" in text(played.table)


async def test_the_result_says_why_a_table_is_unrated(club):
    await club.start(club.ann, club.bob)
    await club.bob.click((await club.slash(club.bob, "leave")).response, label="Leave")
    assert "**Ann**. A leaver in the opening moves loses, but nobody gains." in text(club.table)


async def test_an_empty_board_says_how_to_get_onto_it(club):
    assert "finish a game with another person" in refusal(await club.slash(club.ann, "leaderboard"))
    assert "`/play computer:hard`" in refusal(await club.slash(club.ann, "leaderboard", by="hard"))


async def test_a_board_keeps_the_names_of_those_who_left_the_server_and_can_be_changed_and_shared(played):
    played.server.remove_member(played.bob)
    await played.restart()
    board = (await played.slash(played.ann, "leaderboard", game="havoc")).response
    assert "🥇 **You** · **+1** · beat 1, lost to 0\n` 2` Bob · **−1** · beat 0, lost to 1" in text(board)
    await played.ann.select(board, ["havoc,wins,season,1"], custom_id=menu(board, "boardmenu:0:ranking"))
    assert "🥇 **You** · **1 win** · 1 game" in text(board)
    shared = (await played.ann.click(board, label="Show everyone")).response
    assert (shared.ephemeral, labels(shared), played.pinged()) == (False, [], [])


async def test_a_season_and_a_period_together_are_refused(club):
    asked = await club.slash(club.ann, "leaderboard", season=1, period="week")
    assert "either `season` or `period`" in refusal(asked)
    assert "Season 1" in refusal(await club.slash(club.ann, "leaderboard", season=1, period="season"))


async def test_an_admin_takes_a_banned_member_off_the_boards_and_puts_them_back(played):
    admin = played.member(
        "Mod", roles=[played.server.create_role("Mods", permissions=discord.Permissions(manage_guild=True))]
    )
    played.server.remove_member(played.bob)
    (offered,) = await admin.autocomplete(played.channel, "admin unlist", "member", "bo")
    assert "**Bob** is off" in refusal(await played.slash(admin, "admin unlist", member=offered["value"]))
    assert "already off" in refusal(await played.slash(admin, "admin unlist", member="bob"))
    assert "Nobody by that name" in refusal(await played.slash(admin, "admin unlist", member="Zed"))
    assert "Bob" not in refusal(await played.slash(played.ann, "leaderboard"))
    assert "is back" in refusal(await played.slash(admin, "admin unlist", member="Bob", undo=True))
    assert "Bob" in refusal(await played.slash(played.ann, "leaderboard"))


async def test_forget_me_in_a_duel_leaves_them_out_of_the_result_and_the_rivals_hand(club):
    await club.start(club.ann, club.bob, stake="Bob's hat")
    for _ in range(6):
        await club.press()
    await club.bob.user.click((await club.bob.user.slash("forget-me")).response, label="Forget me")
    await club.env.advance_time(10)
    assert "1053" in text(club.table)
    for message in (club.table, club.hands[club.ann]):
        assert "Bob" not in text(message)
        assert "947" not in text(message)


async def test_stats_have_a_picture_and_the_head_to_head(played):
    stats = (await played.slash(played.bob, "stats", member=played.ann)).response
    assert has_picture(stats)
    assert "Ahead 0, level 0, behind 1" in text(stats)
    await played.bob.select(stats, ["havoc"], custom_id=menu(stats, "stats"))
    assert "Season 1: rating 1053?\nAll time: 1 win in 1 · beat 1 of 1" in text(stats)


async def test_a_replay_shows_all_cards_privately_and_its_file_matches_the_tables_hash(played, capsys):
    history = (await played.slash(played.ann, "history")).response
    replay = (await played.ann.click(history, label="Replay")).response
    assert replay.ephemeral
    await played.ann.click(replay, label="Details")
    assert all(short_names(hand) in text(replay) for hand in played.hands_dealt)
    for label, step in [("▶", 1), ("+10", 6), ("◀", 5), ("−10", 0), ("⏭", 6), ("⏮", 0)]:
        await played.ann.click(replay, label=label)
        assert f"Move {step} of 6" in text(replay)
    (file,) = (await played.ann.click(replay, label="Download")).response.attachments
    Path(file.filename).write_bytes(await file.read())
    assert main(["replay", file.filename]) == 0
    details = (await played.ann.click(played.table, label="Details")).response
    assert f"deal `{capsys.readouterr().out.split()[-1]}`" in text(details)


async def test_forget_me_asks_first_and_works_from_a_dm(played):
    question = (await played.bob.user.slash("forget-me")).response
    assert "Bob" in refusal(await played.slash(played.ann, "history"))
    await played.bob.user.click(question, label="Forget me")
    assert "Against Forgotten player" in refusal(await played.slash(played.ann, "history"))
    assert "Bob" not in refusal(await played.slash(played.ann, "leaderboard"))


async def test_when_the_bot_is_removed_the_servers_data_goes_after_thirty_days(played):
    records = played.env.bot.sessions.records
    played.env.backend.emit("GUILD_DELETE", {"id": str(played.server.id)})
    await played.env.advance_time(29 * 86400)
    assert (await records.export(played.server.id)).rows == 2
    await played.env.advance_time(86401)
    assert (await records.export(played.server.id)).rows == 0
