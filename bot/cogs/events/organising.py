"""The commands and presses of events."""

from collections.abc import Mapping

import discord
from discord import app_commands

from bot.cogs.base import HallCog, PressHandler, served, suggest_games
from bot.cogs.desk import Request
from bot.cogs.events.starts import suggest_starts
from bot.cogs.lobbies.opening import CLOCK_CHOICES, place_of
from bot.events import Event, Pace
from bot.sessions.events import Manager, refusals
from bot.sessions.events.planning import EventWishes
from bot.sessions.events.timetable import without_the_gone
from bot.table import TurnClock
from bot.ui.delivery.requests.permissions import may_view
from bot.ui.ids import Action, Press
from bot.ui.screen import Screen
from bot.ui.screens.events import replies
from bot.ui.screens.events.event import EventNames
from games.core.language import N_, _
from games.core.options import assignments
from games.registry import GAMES, find_game

PACES = {Pace.LIVE: N_("live (one sitting)"), Pace.SLOW: N_("slow (a league over two weeks)")}


class EventsCog(HallCog, name="GameNights"):
    event = app_commands.Group(
        name="event",
        description=N_("Game nights and leagues"),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
    )

    def presses(self) -> Mapping[Action, PressHandler]:
        return {
            Action.EVENT_JOIN: self.join,
            Action.EVENT_LEAVE: self.withdraw,
            Action.EVENT_START: self.start,
            Action.EVENT_COMPUTER: self.add_computer,
            Action.EVENT_NO_COMPUTER: self.remove_computer,
            Action.EVENT_TABLE: lambda request, press: self._show_table(request, press.number(0)),
            Action.EVENT_STANDINGS: self.show_standings,
            Action.EVENT_CANCEL: self.cancel_this,
            Action.EVENT_REMOVE: self.remove_from_this,
        }

    @event.command(description=N_("Set up a game night that runs itself"))
    @app_commands.describe(
        game=N_("Which game"),
        starts=N_("Such as 20:00, friday 8pm or in 30 minutes; otherwise when you press Start now"),
        rounds=N_("How many rounds; 3 if left out"),
        pace=N_("In one sitting, or as a league"),
        repeat=N_("Hold it again every week"),
        name=N_("What to call it"),
        options=N_("Game options as name=value; /rules lists them"),
        clock=N_("How long a turn may take"),
    )
    @app_commands.autocomplete(game=suggest_games, starts=suggest_starts)
    @app_commands.choices(
        pace=[app_commands.Choice(name=label, value=pace.value) for pace, label in PACES.items()],
        clock=CLOCK_CHOICES,
    )
    @served
    async def create(
        self,
        request: Request,
        game: str | None = None,
        starts: str = "",
        rounds: app_commands.Range[int, 1, 10] = 3,
        pace: str = Pace.LIVE.value,
        repeat: bool = False,
        name: str = "",
        options: str = "",
        clock: str | None = None,
    ) -> None:
        box, stage = find_game(game) if game else next(iter(GAMES.values())), self.desk.stage
        wishes = EventWishes(
            starts,
            rounds,
            Pace(pace),
            repeat,
            name,
            assignments([options]),
            TurnClock(clock) if clock else None,
        )
        stage.public_posts.check(request.person)
        event = await self.sessions.events.create(_manager(request), place_of(request), box, wishes)
        stage.public_posts.count(request.person)
        if not await stage.event_posts.post_as_reply(event, request.reply):
            await request.reply.say(_("Your event is at the foot of the channel."))

    @event.command(name="list", description=N_("Coming events, and past champions"))
    @served
    async def list_events(self, request: Request) -> None:
        server_id, events = request.person.server_id, self.sessions.events
        live, past = await events.live(server_id), await events.past(server_id)
        await request.reply.private(replies.events_screen(_in_view(request, live), _in_view(request, past)))

    @event.command(description=N_("Call off an event that you organise"))
    @served
    async def cancel(self, request: Request) -> None:
        events = await self._managed(request)
        await request.reply.private(
            replies.which_event(events, _("Cancel an event?"), _("Cancel it"), Action.EVENT_CANCEL)
        )

    @event.command(description=N_("Take someone out of an event that you organise"))
    @app_commands.describe(member=N_("Who is not to be seated again"))
    @served
    async def remove(self, request: Request, member: discord.User) -> None:
        events = [event for event in await self._managed(request) if event.entrant(member.id)]
        if not events:
            raise refusals.TheyAreNotEntered
        question = _("Remove them from an event?")
        await request.reply.private(
            replies.which_event(events, question, _("Remove"), Action.EVENT_REMOVE, member.id)
        )

    async def join(self, request: Request, press: Press) -> None:
        await self.sessions.events.join(press.number(0), request.person)
        await self._show_table(request, press.number(0))

    async def withdraw(self, request: Request, press: Press) -> None:
        event = await self.sessions.events.withdraw(press.number(0), request.person)
        at_a_table = bool((await self.sessions.events.overview(event.id)).tables_of(request.person.user_id))
        await request.reply.replace(replies.withdrawn_screen(event, at_a_table=at_a_table))

    async def start(self, request: Request, press: Press) -> None:
        await self.sessions.events.start(press.number(0), _manager(request))
        await request.reply.acknowledge()

    async def add_computer(self, request: Request, press: Press) -> None:
        await self.sessions.events.add_computer(press.number(0), _manager(request))
        await request.reply.acknowledge()

    async def remove_computer(self, request: Request, press: Press) -> None:
        await self.sessions.events.remove_computer(press.number(0), _manager(request))
        await request.reply.acknowledge()

    async def show_standings(self, request: Request, press: Press) -> None:
        """Only a turn of the page takes the pressed message's place, since that may be a hand."""
        overview = await self.sessions.events.overview(press.number(0), request.person.server_id)
        turning = len(press.arguments) > 1
        screen = replies.standings_screen(overview, request.person.user_id, press.number(1) if turning else 0)
        await (request.reply.replace if turning else request.reply.private)(screen)

    async def cancel_this(self, request: Request, press: Press) -> None:
        event = await self.sessions.events.cancel(press.number(0), _manager(request))
        await request.reply.replace(Screen(_("**{event}** is cancelled.", event=EventNames(event).title)))

    async def remove_from_this(self, request: Request, press: Press) -> None:
        event = await self.sessions.events.remove(press.number(0), _manager(request), press.number(1))
        await request.reply.replace(replies.removed_screen(event, press.number(1)))

    async def _managed(self, request: Request) -> list[Event]:
        events = await self.sessions.events.managed_by(_manager(request))
        if not events:
            raise refusals.NothingToManage
        return events

    async def _show_table(self, request: Request, event_id: int) -> None:
        """Of several tables, one that waits for the person comes first."""
        person = request.person
        overview = await self.sessions.events.overview(event_id, person.server_id)
        tables = [await self.sessions.tables.get(each.id) for each in overview.tables_of(person.user_id)]
        tables = [table for table in tables if person.user_id in table.present]
        if tables:
            table = max(tables, key=lambda table: table.seat_of(person.user_id) in table.awaited)
            await self.hands.show(request.reply, table.id, person, in_place=True)
            return
        event = without_the_gone(overview.event, overview.tables)
        handle = await request.reply.replace(replies.waiting_screen(event, person.user_id))
        self.desk.stage.event_hands.keep_for_next_round(event_id, person.user_id, handle)


def _manager(request: Request) -> Manager:
    return Manager(request.person, request.is_admin)


def _in_view(request: Request, events: list[Event]) -> list[Event]:
    return [event for event in events if may_view(request.interaction, event.channel_id)]
