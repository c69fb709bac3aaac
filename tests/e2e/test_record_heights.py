"""Boards, cards and results on a phone, in a server's first hour and its third month."""

import asyncio
import random

import pytest

from bot.languages import find_language, language_names
from bot.runtime.clock import DAY
from bot.sessions.daily.boards import Span
from bot.sessions.records import BoardQuery
from bot.table import Person
from bot.ui.screens import daily
from bot.ui.screens.people import confirm_forgetting
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.hand import hand_screen
from bot.ui.screens.playing.table import table_screen
from bot.ui.screens.records.history import history_screen
from bot.ui.screens.records.leaderboard import leaderboard_screen, podium_screen, posted_board_screen
from bot.ui.screens.records.stats import stats_screen
from bot.ui.screens.servers.admin import ban_screen, house_rules_screen
from games.computer.levels import Level
from games.core.language import speaking
from games.registry import GAMES
from tests.bot.hall import CHANNEL, SERVER, Hall
from tests.e2e.test_heights import ALLOWED_FOR_A_TRANSLATION
from tests.phone import PHONE
from tests.screenshots import NAMES, easel

pytestmark = pytest.mark.browser

FRIENDS = [Person(SERVER, 300 + n, name) for n, name in enumerate((*NAMES, "Gus", "Hal", "Ivy", "Jo", "Kit"))]


async def lay_outs(hall, table):
    """By name, each a function to call in the reader's language."""
    sessions, person = hall.sessions, FRIENDS[1]
    board = await sessions.records.leaderboard(person, BoardQuery(by_net=True))
    by_rating = await sessions.records.leaderboard(person, BoardQuery())
    stats = await sessions.records.stats(person, person.user_id)
    history = await sessions.records.history(SERVER, person.user_id, 0)
    result = await sessions.daily.boards.result(
        await hall.finish((await sessions.daily.table_for(person, CHANNEL)).id)
    )
    result = result._replace(day=result.day._replace(par=5))
    month = await sessions.daily.boards.board(person, Span.MONTH)
    streak = await sessions.daily.boards.streak(SERVER, person.user_id)
    rules = await sessions.servers.house_rules(SERVER)
    return {
        "result": lambda: table_screen(table, float),
        "finished hand": lambda: hand_screen(table, 0, float, Browsing()),
        "board": lambda: leaderboard_screen(board),
        "by rating": lambda: leaderboard_screen(by_rating),
        "posted board": lambda: posted_board_screen(board),
        "card": lambda: stats_screen(person.user_id, person.name, stats, streak=streak),
        "one game": lambda: stats_screen(person.user_id, person.name, stats, "havoc"),
        "history": lambda: history_screen(person.user_id, person.name, history, own=True),
        "daily": lambda: daily.daily_result_screen(result),
        "shared daily": lambda: daily.shared_screen(result, person.name),
        "daily's month": lambda: daily.daily_board_screen(month),
        "house rules": lambda: house_rules_screen(rules),
        "ban": lambda: ban_screen(person.name, banned=True, changed=True),
        "forgetting": confirm_forgetting,
    }


async def first_hour_and_third_month(settings):
    hall, chance, podiums = Hall(settings), random.Random(4), []

    async def post(podium):
        podiums.append(podium)
        return True

    await hall.open()
    hall.sessions.seasons.posters.append(post)
    await hall.sessions.servers.set_monthly(SERVER, CHANNEL.channel_id)
    first = await lay_outs(hall, await hall.finish(await hall.start(*FRIENDS[:2], game="havoc")))
    for _month in range(2):
        await hall.wait(31 * DAY)
        for game in GAMES:
            await hall.finish(await hall.start(FRIENDS[1], game=game, computer=Level.EASY))
            await hall.finish(await hall.start(FRIENDS[1], chance.choice(FRIENDS[2:]), game=game))
        for _ in range(4):
            table = await hall.finish(
                await hall.start(FRIENDS[1], *chance.sample(FRIENDS[2:], 5), game="havoc")
            )
    third = await lay_outs(hall, table) | {"podium": lambda: podium_screen(podiums[-1])}
    await hall.sessions.close()
    return first, third


def test_every_screen_of_the_records_fits_in_every_language(settings):
    moments = asyncio.run(first_hour_and_third_month(settings))
    with easel(scale=1) as stand:
        for code in language_names():
            with speaking(find_language(code)):
                for name, lay_out in (each for screens in moments for each in screens.items()):
                    allowed = 0 if code == "en" else ALLOWED_FOR_A_TRANSLATION
                    assert stand.show(lay_out(), name != "result") <= PHONE["height"] + allowed, (code, name)
                    assert stand.labels_cut_off() == [], (code, name)
