"""The presses of a lobby and of its options."""

from collections.abc import Mapping

from discord import ui

from bot.cogs.base import HallCog, PressHandler
from bot.cogs.desk import Request
from bot.sessions.lobbies import seating
from bot.sessions.refusals import AlreadyPlaying
from bot.table import LONGEST_STAKE, Status, Table, TurnClock
from bot.ui.ids import Action, Press, press_id
from bot.ui.screen import Screen
from bot.ui.screens.lobbies.lobby import NO_COMPUTER, WITHOUT_ASKED, options_screen
from bot.ui.screens.playing.questions import confirm_leaving
from games.computer.levels import TABLE_LEVELS, Level
from games.core.language import _
from games.core.options import assignments
from games.registry import find_game


class LobbyCog(HallCog, name="Lobby"):
    def presses(self) -> Mapping[Action, PressHandler]:
        return {
            Action.JOIN: self.join,
            Action.READY: self.join,
            Action.DECLINE: self.decline,
            Action.OPEN_TO_ALL: self.open_to_all,
            Action.LEAVE: self.leave,
            Action.ADD_COMPUTER: self.add_computer,
            Action.LEVEL: self.set_level,
            Action.GAME: self.set_game,
            Action.PRESET: self.use_preset,
            Action.START: self.start,
            Action.OPTIONS: self.open_options,
            Action.OPTION: self.set_option,
            Action.CLOCK: self.set_clock,
            Action.FRIENDLY: self.set_friendly,
            Action.ASK_STAKE: self.ask_stake,
            Action.STAKE: self.set_stake,
            Action.REMOVE: self.remove,
        }

    async def join(self, request: Request, press: Press) -> None:
        with self.hands.answering(press.table_id, request.person):
            table = await self.sessions.lobbies.join(press.table_id, request.person, "".join(press.arguments))
            if table.status is Status.PLAYING:
                await self.hands.show(request.reply, table.id, request.person)
                return
        await self._acknowledge(request, table)

    async def decline(self, request: Request, press: Press) -> None:
        table = await self.sessions.lobbies.decline(press.table_id, request.person)
        await self._confirm(request, table, _("You have said no thanks."))

    async def leave(self, request: Request, press: Press) -> None:
        try:
            table = await self.sessions.lobbies.leave(press.table_id, request.person)
        except AlreadyPlaying:
            await request.reply.replace(confirm_leaving(await self.sessions.tables.get(press.table_id)))
            return
        await self._confirm(request, table, _("You have left the lobby."))

    async def add_computer(self, request: Request, press: Press) -> None:
        table = await self.sessions.lobbies.add_computer(press.table_id, request.person)
        await self._acknowledge(request, table)

    async def set_level(self, request: Request, press: Press) -> None:
        # A menu for several computers has the seat in its value, and a menu for one has it in its id.
        press = press._replace(arguments=tuple(":".join(press.arguments).split(":")))
        level = press.read(1, _level_or_none)
        table = await self.sessions.lobbies.set_computer(
            press.table_id, request.person, press.number(0), level
        )
        await self._acknowledge(request, table)

    async def set_game(self, request: Request, press: Press) -> None:
        table = await self.sessions.lobbies.set_game(press.table_id, request.person, find_game(press.text(0)))
        self.desk.stage.alerts.lobby_opened(table)
        await self._acknowledge(request, table)

    async def use_preset(self, request: Request, press: Press) -> None:
        table = await self.sessions.lobbies.set_options(
            press.table_id, request.person, assignments(press.arguments)
        )
        await self._acknowledge(request, table)

    async def start(self, request: Request, press: Press) -> None:
        with self.hands.answering(press.table_id, request.person):
            table = await self.sessions.lobbies.start(
                press.table_id, request.person, without_asked=WITHOUT_ASKED in press.arguments
            )
            if table.status is Status.PLAYING:
                await self.hands.show(request.reply, table.id, request.person)
                return
        await self._acknowledge(request, table)

    async def open_to_all(self, request: Request, press: Press) -> None:
        table = await self.sessions.lobbies.open_to_all(press.table_id, request.person)
        self.desk.stage.alerts.lobby_opened(table)
        await self._show_options(request, table)

    async def open_options(self, request: Request, press: Press) -> None:
        table = await self.sessions.tables.get(press.table_id, request.person.server_id)
        seating.check_open(table, request.person.user_id)
        await self._show_options(request, table)

    async def set_option(self, request: Request, press: Press) -> None:
        typed = {press.text(0): press.text(1)}
        table = await self.sessions.lobbies.set_options(press.table_id, request.person, typed)
        await self._show_options(request, table)

    async def set_clock(self, request: Request, press: Press) -> None:
        clock = press.read(0, TurnClock)
        table = await self.sessions.lobbies.set_clock(press.table_id, request.person, clock)
        await self._show_options(request, table)

    async def set_friendly(self, request: Request, press: Press) -> None:
        friendly = bool(press.number(0))
        table = await self.sessions.lobbies.set_friendly(press.table_id, request.person, friendly)
        await self._show_options(request, table)

    async def ask_stake(self, request: Request, press: Press) -> None:
        table = await self.sessions.tables.get(press.table_id, request.person.server_id)
        seating.check_host(table, request.person.user_id)
        form = ui.Modal(title=_("Name a stake"), custom_id=press_id(Action.STAKE, table.id))
        words: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id="stake", default=table.stake or None, required=False, max_length=LONGEST_STAKE
        )
        form.add_item(
            ui.Label(
                text=_("What are you playing for?"),
                description=_("Only words: I handle no money."),
                component=words,
            )
        )
        await request.reply.form(form)

    async def set_stake(self, request: Request, press: Press) -> None:
        stake = "".join(press.arguments)
        table = await self.sessions.lobbies.set_stake(press.table_id, request.person, stake)
        await self._show_options(request, table)

    async def remove(self, request: Request, press: Press) -> None:
        table = await self.sessions.lobbies.remove_person(press.table_id, request.person, press.number(0))
        if table.status is Status.PLAYING:
            await self.hands.show(request.reply, table.id, request.person, in_place=True)
        else:
            await self._show_options(request, table)

    async def _confirm(self, request: Request, table: Table, done: str) -> None:
        """A private question is replaced by its answer. In public, the lobby itself shows the change."""
        message = request.interaction.message
        if message and message.flags.ephemeral:
            await request.reply.replace(Screen(done))
        else:
            await self._acknowledge(request, table)

    async def _acknowledge(self, request: Request, table: Table) -> None:
        """The publisher alone edits the lobby, so that two presses cannot land out of order."""
        self.publisher.lend(table.id, await request.reply.acknowledge())

    async def _show_options(self, request: Request, table: Table) -> None:
        house = await self.sessions.servers.house_rules(table.server_id)
        await request.reply.replace(options_screen(table, request.person.user_id, stakes=house.stakes))


def _level_or_none(text: str) -> Level | None:
    return None if text == NO_COMPUTER else TABLE_LEVELS[TABLE_LEVELS.index(Level(text))]
