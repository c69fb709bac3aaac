"""`/event`, and the presses of an event's organiser."""

from collections.abc import Mapping
from zoneinfo import ZoneInfo

import discord
from discord import app_commands

from bot.cogs.base import HallCog, PressHandler, served, suggest_games
from bot.cogs.desk import Desk, Request
from bot.cogs.events.starts import suggest_starts
from bot.cogs.lobbies.opening import CLOCK_CHOICES, place_of
from bot.events import Event, Pace, Presence
from bot.runtime.recent import Recent
from bot.sessions.events import Manager, refusals
from bot.sessions.events.planning import Edit, EventWishes
from bot.sessions.events.situations import Situations
from bot.sessions.refusals import FixedRefusal
from bot.table import TurnClock
from bot.ui.delivery.requests.permissions import check_may_ping, may_view
from bot.ui.delivery.requests.reply import TOKEN_LIFE
from bot.ui.ids import Action, Press
from bot.ui.names import visible_name
from bot.ui.screen import Screen, lines
from bot.ui.screens.events import organising as screens
from bot.ui.screens.events.listing import events_screen
from bot.ui.screens.events.names import EventNames
from games.core.language import N_, _
from games.core.options import assignments
from games.registry import GAMES, find_game

MOST_EDITS_WAITING = 1000
PACES = {Pace.LIVE: N_("live (one sitting)"), Pace.SLOW: N_("slow (a league over two weeks)")}


class EditForgotten(FixedRefusal):
    sentence = N_("I no longer have that change, so nothing was changed. Use /event edit again.")


class EventsCog(HallCog, name="GameNights"):
    event = app_commands.Group(
        name="event",
        description=N_("Game nights and leagues"),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
    )

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        # By the command's id, until its author says which event they meant. A button's id has no room.
        self._edits: Recent[int, Edit] = Recent(desk.sessions.clock.now, TOKEN_LIFE, MOST_EDITS_WAITING)

    def presses(self) -> Mapping[Action, PressHandler]:
        return {
            Action.EVENT_START: self.start,
            Action.EVENT_COMPUTER: self.add_computer,
            Action.EVENT_NO_COMPUTER: self.remove_computer,
            Action.EVENT_EDIT: self.edit_this,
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
        role=N_("A role to ping when sign-ups open, and shortly before the start"),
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
        role: discord.Role | None = None,
    ) -> None:
        if role:
            check_may_ping(request.interaction, role)
        box, stage = find_game(game) if game else next(iter(GAMES.values())), self.desk.stage
        wishes = EventWishes(
            starts,
            rounds,
            Pace(pace),
            repeat,
            name,
            assignments([options]),
            TurnClock(clock) if clock else None,
            role.id if role else None,
        )
        stage.public_posts.check(request.person)
        event = await self.sessions.events.create(_manager(request), place_of(request), box, wishes)
        stage.public_posts.count(request.person)
        posted = await stage.event_posts.post_as_reply(event, request.reply)
        notice = "" if posted else _("Your event is at the foot of the channel.")
        reading = screens.start_as_read(event, await self._zone(event))
        await request.reply.private(screens.panel_screen(event, lines(notice, reading)))

    @event.command(description=N_("Change an event that has not begun, and keep its sign-ups"))
    @app_commands.describe(
        starts=N_("Its new time, such as 20:00 or friday 8pm"),
        name=N_("What to call it"),
        game=N_("Which game"),
        rounds=N_("How many rounds"),
        options=N_("Game options as name=value; /rules lists them"),
    )
    @app_commands.autocomplete(game=suggest_games, starts=suggest_starts)
    @served
    async def edit(
        self,
        request: Request,
        starts: str = "",
        name: str = "",
        game: str | None = None,
        rounds: app_commands.Range[int, 1, 10] | None = None,
        options: str = "",
    ) -> None:
        edit = Edit(starts, name, find_game(game) if game else None, rounds, assignments([options]))
        events = await self._managed(request)
        if edit != Edit() and not (events := [event for event in events if not event.started]):
            raise refusals.EventStarted
        if len(events) == 1:
            await self._edit(request, events[0].id, edit)
            return
        self._edits.put(request.interaction.id, edit)
        which = (_("Change which event?"), _("This one"), Action.EVENT_EDIT, str(request.interaction.id))
        await request.reply.private(screens.which_event(events, *which))

    @event.command(name="list", description=N_("Coming events, and past champions"))
    @served
    async def list_events(self, request: Request) -> None:
        person, events = request.person, self.sessions.events
        live, past = await events.live(person.server_id), await events.past(person.server_id)
        await request.reply.private(
            events_screen(_in_view(request, live), _in_view(request, past), person.user_id)
        )

    @event.command(description=N_("Call off an event that you organise"))
    @served
    async def cancel(self, request: Request) -> None:
        events = await self._managed(request)
        if len(events) == 1 and events[0].plan.weekly_from:
            screen = screens.confirm_cancelling_weekly(events[0])
        else:
            screen = screens.which_event(events, _("Cancel an event?"), _("Cancel it"), Action.EVENT_CANCEL)
        await request.reply.private(screen)

    @event.command(description=N_("Take someone out of an event that you organise"))
    @app_commands.describe(member=N_("Who is not to be seated again"))
    @served
    async def remove(self, request: Request, member: discord.User) -> None:
        theirs = ((event, event.entrant(member.id)) for event in await self._managed(request))
        events = [event for event, entrant in theirs if entrant and entrant.presence is not Presence.REMOVED]
        if len(events) > 1:
            question = _("Remove {player} from which event?", player=visible_name(member.display_name))
            which = (question, _("This one"), Action.EVENT_REMOVE, str(member.id), screens.ASK)
            await request.reply.private(screens.which_event(events, *which))
        elif events:
            await self._ask_to_remove(request, events[0].id, member.id)
        else:
            raise refusals.TheyAreNotEntered

    async def start(self, request: Request, press: Press) -> None:
        events, event_id, manager = self.sessions.events, press.number(0), _manager(request)
        early, without_them = screens.EARLY in press.arguments, screens.WITHOUT_THEM in press.arguments
        try:
            event = await events.start(event_id, manager, early=early, without_the_absent=without_them)
        except refusals.StartsLater:
            screen = screens.confirm_starting_early(await events.store.get(event_id))
        except refusals.StillCheckingIn:
            screen = screens.checking_in_screen(await events.store.get(event_id), offers_to_end=True)
        except refusals.TooFewEntrants as refusal:
            screen = screens.panel_screen(await events.store.get(event_id), f"❗ {refusal}")
        else:
            if event.to_check_in:
                screen = screens.checking_in_screen(event, offers_to_end=False)
            elif request.reply.private_source_id:
                screen = Screen(_("{event} has begun.", event=EventNames(event).heading))
            else:
                await request.reply.acknowledge()
                return
        await request.reply.replace(screen)

    async def add_computer(self, request: Request, press: Press) -> None:
        event = await self.sessions.events.add_computer(press.number(0), _manager(request))
        await request.reply.replace(screens.panel_screen(event))

    async def remove_computer(self, request: Request, press: Press) -> None:
        event = await self.sessions.events.remove_computer(press.number(0), _manager(request))
        await request.reply.replace(screens.panel_screen(event))

    async def edit_this(self, request: Request, press: Press) -> None:
        if (edit := self._edits.get(press.number(1))) is None:
            raise EditForgotten
        await self._edit(request, press.number(0), edit)

    async def cancel_this(self, request: Request, press: Press) -> None:
        event = await self.sessions.events.to_manage(press.number(0), _manager(request))
        if event.plan.weekly_from and not press.arguments[1:]:
            await request.reply.replace(screens.confirm_cancelling_weekly(event))
            return
        if skipping := screens.THIS_WEEK in press.arguments:
            self.desk.stage.public_posts.admit(request.person)
        event = await self.sessions.events.cancel(event.id, _manager(request), this_week_only=skipping)
        await request.reply.replace(screens.cancelled_screen(event))

    async def remove_from_this(self, request: Request, press: Press) -> None:
        event_id, user_id = press.number(0), press.number(1)
        if screens.ASK in press.arguments:
            await self._ask_to_remove(request, event_id, user_id)
            return
        event = await self.sessions.events.remove(event_id, _manager(request), user_id)
        await request.reply.replace(screens.removed_screen(event, user_id))

    async def _edit(self, request: Request, event_id: int, edit: Edit) -> None:
        """An edit pings those who signed up, so it counts as a post."""
        events, posts = self.sessions.events, self.desk.stage.public_posts
        if edit == Edit():
            await request.reply.replace(
                screens.panel_screen(await events.to_manage(event_id, _manager(request)))
            )
            return
        posts.check(request.person)
        event = await events.edit(event_id, _manager(request), edit)
        posts.count(request.person)
        await request.reply.replace(screens.edited_screen(event, await self._zone(event)))

    async def _ask_to_remove(self, request: Request, event_id: int, user_id: int) -> None:
        await self.sessions.events.to_manage(event_id, _manager(request))
        theirs = Situations(await self.sessions.events.overview(event_id)).of(user_id)
        if theirs.entrant is None:
            raise refusals.TheyAreNotEntered
        await request.reply.replace(screens.confirm_removing(theirs))

    async def _zone(self, event: Event) -> ZoneInfo:
        return ZoneInfo((await self.sessions.servers.house_rules(event.server_id)).timezone)

    async def _managed(self, request: Request) -> list[Event]:
        events = await self.sessions.events.managed_by(_manager(request))
        if not events:
            raise refusals.NothingToManage
        return events


def _manager(request: Request) -> Manager:
    return Manager(request.person, request.is_admin or request.interaction.permissions.manage_events)


def _in_view(request: Request, events: list[Event]) -> list[Event]:
    return [event for event in events if may_view(request.interaction, event.channel_id)]
