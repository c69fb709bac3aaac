import sqlite3
from contextlib import closing

import discord
import pytest

from bot.app import create_bot
from tests.e2e.club import refusal, text


async def spoil(club, script):
    await club.stop()
    with closing(sqlite3.connect(club.settings.database)) as connection:
        connection.executescript(script)
    await club.env.restart_bot(create_bot(club.settings))


@pytest.fixture
def admin(club):
    mods = club.server.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    return club.member("Mod", roles=[mods])


@pytest.fixture(autouse=True)
def logged_once(errors_logged):
    yield
    assert len(errors_logged) == 1
    errors_logged.clear()


async def test_a_player_is_told_of_a_bad_move_and_leaves_and_the_table_says_that_it_closed(club):
    await club.start(club.ann, club.bob)
    await club.press()
    await spoil(club, "UPDATE moves SET code = 'zz'")
    assert "cannot read my record of table 1" in refusal(await club.slash(club.ann, "hand"))
    question = (await club.slash(club.ann, "leave")).response
    assert "closes it for everyone" in text(question)
    await club.ann.click(question, label="Leave")
    assert text(question) == "Table 1 is closed."
    assert "I had to close this table" in text(club.table)
    assert "not at any table" in refusal(await club.slash(club.bob, "hand"))


async def test_an_admin_lists_and_closes_a_table_of_an_unknown_game(club, admin):
    await club.start(club.ann, club.bob)
    await spoil(club, "UPDATE tables SET game = 'zz'")
    listing = (await club.slash(admin, "admin tables")).response
    assert "Unknown game" in text(listing)
    await admin.click(listing, label="Close")
    assert "0 live tables" in text(listing)
    assert "Table 1 has ended" in text(await club.open_hand(club.ann))


async def test_the_records_of_an_unknown_game_still_open(club, admin):
    await club.start(club.ann, club.bob)
    await club.ann.click((await club.slash(club.ann, "leave")).response, label="Leave")
    await spoil(club, "UPDATE tables SET game = 'zz'; UPDATE results SET game = 'zz'")
    history = (await club.slash(club.bob, "history")).response
    assert "Unknown game" in text(history)
    assert "Table 1 has ended" in refusal(await club.bob.click(history, label="Replay"))
    assert "Bob" in text((await club.slash(club.bob, "stats")).response)
    assert "2 rows" in text((await club.slash(admin, "admin export")).response)
