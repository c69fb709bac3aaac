"""Leaderboards, stats, history and replays."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from bot import replay_file
from bot.cogs.base import HallCog, PressHandler, served, servers_only, suggest_games
from bot.cogs.desk import Request
from bot.sessions.answers import ALL_GAMES, Order
from bot.sessions.records import BoardQuery
from bot.sessions.records.periods import Period
from bot.table import Person, Table
from bot.ui.delivery.requests.permissions import MissingPermission, may_attach
from bot.ui.ids import Action, Press
from bot.ui.screen import Download, Screen
from bot.ui.screens.playing.browsing import DETAILS
from bot.ui.screens.records.history import history_screen
from bot.ui.screens.records.leaderboard import RANKINGS, leaderboard_screen, ranked_by, read_query
from bot.ui.screens.records.replay import replay_screen
from bot.ui.screens.records.stats import stats_screen
from games.core.errors import Refusal
from games.core.language import N_, _
from games.core.words import folded
from games.registry import find_game

PERIODS = {
    Period.TODAY: N_("today"),
    Period.WEEK: N_("this week"),
    Period.MONTH: N_("this month"),
    Period.SEASON: N_("this season"),
    Period.ALL: N_("all time"),
}


class SeasonAndPeriod(Refusal):
    def __init__(self) -> None:
        super().__init__(_("A board covers one span of time. Give either `season` or `period`."))


class RecordsCog(HallCog, name="Records"):
    def presses(self) -> Mapping[Action, PressHandler]:
        return {
            Action.BOARD: self.turn_board_page,
            Action.BOARD_MENU: self.change_board,
            Action.SHARE_BOARD: self.share_board,
            Action.STATS: self.change_chart,
            Action.SHARE_STATS: self.share_stats,
            Action.HISTORY: self.turn_history_page,
            Action.REPLAY: self.open_replay,
            Action.REPLAY_STEP: self.step_replay,
            Action.DOWNLOAD: self.download,
        }

    @app_commands.command(description=N_("Who is on top in this server"))
    @app_commands.describe(
        game=N_("One game; all of them if left out"),
        by=N_("What to rank by"),
        period=N_("Which span of time; this season if left out"),
        season=N_("An earlier season, by its number"),
    )
    @app_commands.autocomplete(game=suggest_games)
    @app_commands.choices(
        by=[app_commands.Choice(name=label, value=ranking) for ranking, label in RANKINGS.items()],
        period=[app_commands.Choice(name=label, value=period.value) for period, label in PERIODS.items()],
    )
    @servers_only
    @served
    async def leaderboard(
        self,
        request: Request,
        game: str = "",
        by: str = Order.NET.value,
        period: str = Period.SEASON.value,
        season: app_commands.Range[int, 1] | None = None,
    ) -> None:
        if season and period != Period.SEASON:
            raise SeasonAndPeriod
        chosen = ALL_GAMES if folded(game) in ("", "all", "allgames") else find_game(game).id
        query = BoardQuery(chosen, period=Period(period), season=season or 0)
        await self._show_board(request, ranked_by(query, by))

    @app_commands.command(description=N_("Someone's place, form and titles"))
    @app_commands.describe(member=N_("Whose; yours if left out"))
    @servers_only
    @served
    async def stats(self, request: Request, member: discord.User | None = None) -> None:
        await self._show_stats(request, request.member(member or request.interaction.user))

    @app_commands.command(description=N_("Finished tables, with replays"))
    @app_commands.describe(member=N_("Whose; yours if left out"))
    @servers_only
    @served
    async def history(self, request: Request, member: discord.User | None = None) -> None:
        await self._show_history(request, request.member(member or request.interaction.user), 0)

    async def turn_board_page(self, request: Request, press: Press) -> None:
        await self._show_board(request, replace(press.read(0, read_query), page=press.number(1)))

    async def change_board(self, request: Request, press: Press) -> None:
        await self._show_board(request, press.read(1, read_query))

    async def share_board(self, request: Request, press: Press) -> None:
        query = replace(press.read(0, read_query), page=press.number(1))
        board = await self.sessions.records.leaderboard(request.person, query)
        await self.desk.share(request, lambda: leaderboard_screen(board, shared=True))

    async def change_chart(self, request: Request, press: Press) -> None:
        whose = await self.sessions.records.person(request.person.server_id, press.number(0))
        await self._show_stats(request, whose, press.text(1))

    async def share_stats(self, request: Request, press: Press) -> None:
        await self.desk.share(request, partial(await self._stats(request, request.person), shared=True))

    async def turn_history_page(self, request: Request, press: Press) -> None:
        whose = await self.sessions.records.person(request.person.server_id, press.number(0))
        await self._show_history(request, whose, press.number(1))

    async def open_replay(self, request: Request, press: Press) -> None:
        table = await self._finished_table(request, press)
        preferences = await self.sessions.people.preferences(request.person.user_id)
        await request.reply.private(replay_screen(table, 0, details=preferences.full_text))

    async def step_replay(self, request: Request, press: Press) -> None:
        table = await self._finished_table(request, press)
        step, details = press.number(0), DETAILS in press.arguments
        play = await self.sessions.records.position(table, step)
        await request.reply.replace(replay_screen(table, step, details=details, play=play))

    async def download(self, request: Request, press: Press) -> None:
        table = await self._finished_table(request, press, seed=True)
        if not may_attach(request.interaction):
            raise MissingPermission(["Attach Files"])
        name = f"cardhall-{table.id}.json"
        advice = _(
            "`cardhall replay {file}` checks that the deal and the dice came from this table's seed.",
            file=name,
        )
        await request.reply.private(Screen(Download(name, replay_file.write(table)), advice))

    async def _finished_table(self, request: Request, press: Press, *, seed: bool = False) -> Table:
        asker = request.person
        return await self.sessions.records.finished_table(
            press.table_id, asker.server_id, asker.user_id, seed=seed
        )

    async def _show_board(self, request: Request, query: BoardQuery) -> None:
        await request.reply.replace(
            leaderboard_screen(await self.sessions.records.leaderboard(request.person, query))
        )

    async def _show_stats(self, request: Request, whose: Person, charted: str = "") -> None:
        await request.reply.replace((await self._stats(request, whose))(charted=charted))

    async def _stats(self, request: Request, whose: Person) -> partial[Screen]:
        stats = await self.sessions.records.stats(request.person, whose.user_id)
        streak = await self.sessions.daily.boards.streak(whose.server_id, whose.user_id)
        return partial(stats_screen, whose.user_id, whose.name, stats, streak=streak)

    async def _show_history(self, request: Request, whose: Person, page: int) -> None:
        history = await self.sessions.records.history(whose.server_id, whose.user_id, page)
        own = whose.user_id == request.person.user_id
        await request.reply.replace(history_screen(whose.user_id, whose.name, history, own=own))
