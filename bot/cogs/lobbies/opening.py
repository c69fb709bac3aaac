"""The ways in which a table comes to be: `/play`, the home screen, Rematch and Another game."""

import logging
from collections.abc import Mapping
from functools import partial

import discord
from discord import app_commands

from bot.cogs.base import HallCog, PressHandler, served, servers_only, suggest_games
from bot.cogs.desk import Request
from bot.sessions.lobbies import Place, Wishes, seating
from bot.sessions.refusals import BadOpponent
from bot.table import Status, Table, TurnClock
from bot.ui.delivery.requests import permissions
from bot.ui.delivery.requests.absence import NotAMember, known_absence
from bot.ui.delivery.requests.faults import DISCORD_ERRORS, fault_of
from bot.ui.delivery.requests.pacer import Lane
from bot.ui.delivery.requests.threads import start_thread
from bot.ui.ids import Action, Press
from bot.ui.screens.finding import already_waiting_screen
from bot.ui.screens.lobbies.games import another_game_screen
from bot.ui.screens.lobbies.lobby import opened_in_a_thread_screen
from games.computer.levels import TABLE_LEVELS, Level
from games.core.box import AnyBox
from games.core.language import N_, _, speaking
from games.core.options import assignments
from games.registry import GAMES, find_game

log = logging.getLogger(__name__)

CLOCK_CHOICES = [
    app_commands.Choice(name=N_("fast (30 seconds a turn)"), value=TurnClock.FAST.value),
    app_commands.Choice(name=N_("normal (2 minutes a turn)"), value=TurnClock.NORMAL.value),
    app_commands.Choice(name=N_("relaxed (24 hours a turn)"), value=TurnClock.RELAXED.value),
]


class OpeningCog(HallCog, name="Opening"):
    def presses(self) -> Mapping[Action, PressHandler]:
        return {
            Action.OPEN: self.open_from_help,
            Action.REMATCH: self.rematch,
            Action.ANOTHER_GAME: self.another_game,
        }

    @app_commands.command(description=N_("Open a table for a card game"))
    @app_commands.describe(
        game=N_("Which game"),
        computer=N_("Start at once against a computer of this level"),
        opponent=N_("Play against this person, and nobody else"),
        clock=N_("How long a turn may take"),
        stake=N_("What you are playing for, in a few words"),
        options=N_("Game options as name=value; /rules lists them"),
    )
    @app_commands.autocomplete(game=suggest_games)
    @app_commands.choices(
        computer=[app_commands.Choice(name=level.value, value=level.value) for level in TABLE_LEVELS],
        clock=CLOCK_CHOICES,
    )
    @servers_only
    @served
    async def play(
        self,
        request: Request,
        game: str | None = None,
        computer: str | None = None,
        opponent: discord.User | None = None,
        clock: str | None = None,
        stake: str = "",
        options: str = "",
    ) -> None:
        if opponent and request.interaction.guild_id:
            _check_reachable(opponent, request.interaction.channel)
        wishes = Wishes(
            assignments([options]),
            TurnClock(clock) if clock else None,
            stake,
            Level(computer) if computer else None,
            request.member(opponent) if opponent else None,
        )
        await self._open(request, find_game(game) if game else next(iter(GAMES.values())), wishes)

    async def open_from_help(self, request: Request, press: Press) -> None:
        await self._open(request, find_game(press.text(0)), Wishes(computer=_level(press, 1)))

    async def another_game(self, request: Request, press: Press) -> None:
        """The button asks which, and the menu's id has the answer after it."""
        if press.arguments:
            await self.rematch(request, press, find_game(press.text(0)))
            return
        table = await self.sessions.tables.get(press.table_id, request.person.server_id)
        seating.check_played(table, request.person.user_id)
        await request.reply.private(another_game_screen(table))

    async def rematch(self, request: Request, press: Press, box: AnyBox | None = None) -> None:
        person, place = request.person, place_of(request)
        self.desk.stage.public_posts.check(person)
        home = await self._home_of_threads(request)
        table, is_new = await self.sessions.lobbies.rematch(
            press.table_id, person, place, box, None if box else _level(press, 0)
        )
        if is_new:
            await self._show_new(request, table, home)
        elif table.status is Status.PLAYING:
            await self.hands.show(request.reply, table.id, person)
        else:
            link = self.desk.stage.link_to(table.server_id, table.id)
            await request.reply.say(_("You have joined the rematch. {link}", link=link))

    async def _open(self, request: Request, box: AnyBox, wishes: Wishes) -> None:
        person, place = request.person, place_of(request)
        self.desk.stage.public_posts.check(person)
        home = await self._home_of_threads(request)
        table = await self.sessions.lobbies.open(person, place, box, wishes)
        await self._show_new(request, table, home)
        if table.status is Status.LOBBY and not table.reserved:
            self.desk.stage.alerts.lobby_opened(table)
            await self._mention_who_waits(request, table)

    async def _mention_who_waits(self, request: Request, own: Table) -> None:
        sees = partial(permissions.may_view, request.interaction)
        if waiting := await self.sessions.finder.lobbies(request.person, sees, own.box.id):
            alike = (table for table in waiting if table.clock is own.clock)
            await request.reply.private(already_waiting_screen(next(alike, waiting[0]), own))

    async def _home_of_threads(self, request: Request) -> discord.TextChannel | None:
        """The channel in which a new table gets a thread, if it should have one."""
        channel = request.interaction.channel
        house = await self.sessions.servers.house_rules(request.person.server_id)
        if not (house.threads and isinstance(channel, discord.TextChannel)):
            return None
        if missing := permissions.missing_for_threads(request.interaction):
            raise permissions.MissingPermission(missing)
        return channel

    async def _show_new(self, request: Request, table: Table, home: discord.TextChannel | None) -> None:
        self.desk.stage.public_posts.count(request.person)
        thread_id = await self._thread_for(request, table, home) if home else None
        if thread_id is None:
            await self._introduce(request, table)
            return
        self.publisher.post_anew(await self.sessions.lobbies.move_to(table.id, thread_id))
        with speaking(await self.desk.public_language(request)):
            notice = opened_in_a_thread_screen(table, request.person.name, thread_id)
        if await request.reply.public(notice) is None:
            await request.reply.private(opened_in_a_thread_screen(table, request.person.name, thread_id))

    async def _introduce(self, request: Request, table: Table) -> None:
        with self.hands.answering(table.id, request.person):
            replied = await self.publisher.post_as_reply(table, request.reply, request.interaction)
            if table.status is Status.PLAYING:
                await self.hands.show(request.reply, table.id, request.person)
            elif not replied:
                await request.reply.say(_("Your lobby is at the foot of the channel."))

    async def _thread_for(self, request: Request, table: Table, channel: discord.TextChannel) -> int | None:
        """A table that cannot have a thread stays in the channel."""
        with speaking(await self.desk.public_language(request)):
            name = _("{game}, table {number}", game=table.box.name, number=table.id)
        try:
            async with self.desk.stage.pacer.request(Lane(table.server_id, channel.id, "thread")):
                return await start_thread(channel, name)
        except DISCORD_ERRORS as error:
            log.warning("Could not make a thread for table %d: %s", table.id, fault_of(error).name)
            return None


def _level(press: Press, position: int) -> Level | None:
    """A button may name a computer's level."""
    named = press.arguments[position : position + 1]
    return next((level for level in TABLE_LEVELS if level in named), None)


def _check_reachable(opponent: discord.abc.User, channel: object) -> None:
    if opponent.bot:
        raise BadOpponent(_("A bot cannot be invited. To play me, use /play with computer: and a level."))
    if not isinstance(opponent, discord.Member):
        raise BadOpponent(_("They are not in this server. Name someone who is."))
    if not permissions.can_see(opponent, channel):
        raise BadOpponent(_("They cannot see this channel. Invite them from one that they can see."))


def place_of(request: Request) -> Place:
    """Where the request was made, if a table can be shown there."""
    interaction = request.interaction
    if absence := known_absence(interaction):
        raise NotAMember(absence.advice)
    if missing := permissions.missing_to_post(interaction):
        raise permissions.MissingPermission(missing)
    assert interaction.channel_id is not None
    return Place(interaction.channel_id, getattr(interaction.channel, "parent_id", None))
