import asyncio
import gzip
from collections.abc import Callable, Mapping
from dataclasses import replace

import discord
from discord import app_commands

from bot.cogs.base import HallCog, PressHandler, served
from bot.cogs.desk import Request
from bot.cogs.lobbies.opening import CLOCK_CHOICES, place_of
from bot.languages import AUTOMATIC, language_names
from bot.sessions.answers import HouseRules
from bot.sessions.events import zones
from bot.sessions.events.start_suggestions import moment_in_words
from bot.sessions.servers.channels import ChannelChange
from bot.table import TurnClock
from bot.ui.delivery.requests import permissions
from bot.ui.delivery.requests.faults import DISCORD_ERRORS
from bot.ui.delivery.servers.checkup import Checkup
from bot.ui.ids import Action, Press
from bot.ui.names import literal
from bot.ui.screen import Download, Screen
from bot.ui.screens.daily import announcing_screen
from bot.ui.screens.records.leaderboard import posted_board_screen
from bot.ui.screens.records.unlisting import people_items, unlisting_screen
from bot.ui.screens.servers.admin import ban_screen, confirm_season, house_rules_screen, live_tables_screen
from bot.ui.screens.servers.checkup import report_screen
from bot.ui.screens.servers.zones import zone_items
from games.core.errors import Refusal
from games.core.language import N_, _, ngettext

LANGUAGE_CHOICES = [
    app_commands.Choice(name=N_("The same as this server's"), value=AUTOMATIC),
    *(app_commands.Choice(name=name, value=code) for code, name in language_names().items()),
]


class CannotDo(Refusal):
    pass


class ServersCog(HallCog, name="Admin"):
    admin = app_commands.Group(
        name="admin",
        description=N_("Run Cardhall in this server"),
        default_permissions=discord.Permissions(manage_guild=True),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
    )

    def presses(self) -> Mapping[Action, PressHandler]:
        return {
            Action.LIVE_TABLES: lambda request, press: self._list_tables(request, press.number(0)),
            Action.CLOSE: lambda request, press: self._close(request, press.table_id),
            Action.SEASON: self.start_season,
        }

    @admin.command(description=N_("List the live tables, and close any"))
    @served
    async def tables(self, request: Request) -> None:
        await self._list_tables(request, 0)

    @admin.command(description=N_("Close a table, with no result"))
    @app_commands.describe(table=N_("The number at the foot of the table"))
    @served
    async def close(self, request: Request, table: app_commands.Range[int, 1]) -> None:
        await self._close(request, table)

    @admin.command(description=N_("Keep play to some channels, or show where it is allowed"))
    @app_commands.describe(
        allow=N_("Add this channel to those where tables may open"),
        remove=N_("Take this channel off the list"),
        everywhere=N_("Empty the list, so that tables may open anywhere"),
    )
    @served
    async def channels(
        self,
        request: Request,
        allow: app_commands.AppCommandChannel | None = None,
        remove: app_commands.AppCommandChannel | None = None,
        everywhere: bool = False,
    ) -> None:
        server_id = request.admin.server_id
        if allow and allow.type is discord.ChannelType.category:
            raise CannotDo(_("That is a category. Allow its channels one by one."))
        asked = ChannelChange(allow.id if allow else None, remove.id if remove else None, everywhere)
        before = await self.sessions.servers.house_rules(server_id)
        if not any(asked):
            await self._show_rules(request, before)
            return

        def change(rules: HouseRules) -> HouseRules:
            # With every allowed channel deleted the list must stay, for an empty one would allow them all.
            existing = permissions.still_there(request.interaction.guild, rules.channels)
            return replace(
                rules, channels=asked.applied_to(existing if existing or allow else rules.channels)
            )

        after = await self.sessions.servers.change_house_rules(server_id, change)
        await self._show_rules(request, after, asked.outcome(before.channels, after.channels))

    @admin.command(description=N_("Set the clock that new lobbies start with"))
    @app_commands.describe(clock=N_("How long a turn may take"))
    @app_commands.choices(clock=CLOCK_CHOICES)
    @served
    async def clock(self, request: Request, clock: str) -> None:
        await self._change(request, lambda rules: replace(rules, clock=TurnClock(clock)))

    @admin.command(description=N_("Allow or forbid naming a stake"))
    @app_commands.describe(enabled=N_("Whether tables may name a stake"))
    @served
    async def stakes(self, request: Request, enabled: bool) -> None:
        await self._change(request, lambda rules: replace(rules, stakes=enabled))

    @admin.command(description=N_("Give each table a thread of its own"))
    @app_commands.describe(enabled=N_("Whether a new table gets a thread"))
    @served
    async def threads(self, request: Request, enabled: bool) -> None:
        if enabled and (missing := permissions.missing_for_threads(request.interaction)):
            raise permissions.MissingPermission(missing)
        await self._change(request, lambda rules: replace(rules, threads=enabled))

    @admin.command(description=N_("Set the time zone of events and of the daily's midnight"))
    @app_commands.describe(zone=N_("Such as Europe/Berlin, or a large city"))
    @served
    async def timezone(self, request: Request, zone: str) -> None:
        server_id, found = request.admin.server_id, zones.find_zone(zone)
        rules = await self.sessions.servers.change_house_rules(
            server_id, lambda rules: replace(rules, timezone=found.key)
        )
        now = moment_in_words(self.sessions.clock.now(), found)
        await self._show_rules(request, rules, _("It is now {moment}.", moment=literal(now)))

    @timezone.autocomplete("zone")
    async def suggest_zones(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        await self.desk.speak_to_reader(interaction)
        items = zone_items(typed, self.sessions.clock.now())
        return [app_commands.Choice(name=item.label, value=item.value) for item in items]

    @admin.command(description=N_("Set the language of tables, pings and events"))
    @app_commands.describe(language=N_("What everyone sees is in this; each hand stays in its player's own"))
    @app_commands.choices(language=LANGUAGE_CHOICES)
    @served
    async def language(self, request: Request, language: str) -> None:
        code = language if language in language_names() else ""
        await self._change(request, lambda rules: replace(rules, language=code))

    @admin.command(description=N_("Choose who may create events"))
    @app_commands.describe(anyone=N_("Whether anyone may; if not, only admins"))
    @served
    async def events(self, request: Request, anyone: bool) -> None:
        await self._change(request, lambda rules: replace(rules, open_events=anyone))

    @admin.command(description=N_("Post the daily's podium in this channel, once a day"))
    @app_commands.describe(enabled=N_("Whether to post it; if not, it is posted nowhere"))
    @served
    async def daily(self, request: Request, enabled: bool) -> None:
        admin, announcing = request.admin, self.sessions.daily.announcing
        if not enabled:
            await announcing.turn_off(admin.server_id)
            await request.reply.say(_("I will not post the daily. Anyone can still play it with /daily."))
            return
        place = place_of(request)
        await request.reply.private(
            announcing_screen(place.channel_id, await announcing.turn_on(admin, place))
        )

    @admin.command(description=N_("Try everything that play needs in this channel"))
    @served
    async def check(self, request: Request) -> None:
        admin, stage = request.admin, self.desk.stage
        stage.public_posts.admit(admin)
        rules = await self.sessions.servers.house_rules(admin.server_id)
        private = await request.reply.private(Screen(_("Checking this channel…")))
        language = await self.desk.public_language(request)
        checkup = Checkup(request.interaction, stage.painter, stage.pacer, language)
        report = report_screen(await checkup.run(private, rules))
        try:
            await private.edit(stage.painter.in_words(report))
        except DISCORD_ERRORS:
            await request.reply.private(report)

    @admin.command(description=N_("Start a new season; the old one stays readable"))
    @app_commands.describe(monthly=N_("Instead, start one on the first of each month, with its podium here"))
    @served
    async def season(self, request: Request, monthly: bool | None = None) -> None:
        server_id, servers = request.admin.server_id, self.sessions.servers
        if monthly is None:
            await request.reply.private(confirm_season((await servers.house_rules(server_id)).season + 1))
            return
        rules = await servers.set_monthly(server_id, place_of(request).channel_id if monthly else None)
        await self._show_rules(
            request, rules, "" if monthly else _("A season now lasts until an admin ends it.")
        )

    @admin.command(description=N_("Post a leaderboard here that keeps itself up to date"))
    @served
    async def board(self, request: Request) -> None:
        server_id, place = request.admin.server_id, place_of(request)
        standings = await self.sessions.posted_boards.standings(server_id)
        message_id, screen = await self.desk.share(request, lambda: posted_board_screen(standings))
        await self.desk.stage.board_posts.adopt(server_id, place.channel_id, message_id, screen)
        await request.reply.say(_("I will keep that board up to date. Delete it to stop me."))

    @admin.command(description=N_("Bar someone from card games here, or let them back"))
    @app_commands.describe(member=N_("Who; paste their id if they have gone"), undo=N_("Lift the ban"))
    @served
    async def ban(self, request: Request, member: discord.User, undo: bool = False) -> None:
        person = replace(request.admin, user_id=member.id, name=member.display_name)
        changed = await self.sessions.bans.set_banned(person, not undo)
        await request.reply.private(ban_screen(person.name, banned=not undo, changed=changed))

    @admin.command(description=N_("Take someone off the leaderboards, or put them back"))
    @app_commands.describe(
        member=N_("Anyone who has played here, even if they have gone"), undo=N_("Put them back")
    )
    @served
    async def unlist(self, request: Request, member: str, undo: bool = False) -> None:
        person = await self.sessions.unlisting.find(request.admin.server_id, member)
        changed = await self.sessions.unlisting.set_listed(person, undo)
        await request.reply.private(unlisting_screen(person, listed=undo, changed=changed))

    @unlist.autocomplete("member")
    async def suggest_people(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        permissions = interaction.permissions
        if interaction.guild_id is None or not (permissions.manage_guild or permissions.administrator):
            return []
        await self.desk.speak_to_reader(interaction)
        people = await self.sessions.unlisting.suggest(interaction.guild_id, typed)
        return [app_commands.Choice(name=item.label, value=item.value) for item in people_items(people)]

    @admin.command(description=N_("Download this server's results as CSV"))
    @served
    async def export(self, request: Request) -> None:
        server_id, largest = request.admin.server_id, request.interaction.filesize_limit
        if missing := permissions.missing_to_attach(request.interaction):
            raise permissions.MissingPermission(missing)
        content, rows = await self.sessions.records.export(server_id)
        file = Download("cardhall-results.csv", content)
        if len(content) > largest:
            file = Download(f"{file.name}.gz", await asyncio.to_thread(gzip.compress, content))
        if len(file.content) > largest:
            raise CannotDo(
                _("The results are too large for Discord even when compressed. Ask the bot's operator.")
            )
        events = await self.sessions.records.export_events(server_id)
        dailies = await self.sessions.records.export_dailies(server_id)
        await request.reply.private(
            Screen(
                ngettext(
                    "{n} row: one for each seat of each finished table.",
                    "{n} rows: one for each seat of each finished table.",
                    rows,
                ),
                file,
                Download("cardhall-events.csv", events.content) if events.rows else None,
                Download("cardhall-dailies.csv", dailies.content) if dailies.rows else None,
            )
        )

    async def start_season(self, request: Request, press: Press) -> None:
        season = press.number(0)
        await self.sessions.servers.start_season(
            request.admin.server_id, season, request.interaction.channel_id
        )
        await request.reply.replace(
            Screen(
                _(
                    "Season {new} has begun. `/leaderboard season:{old}` shows the last.",
                    new=season,
                    old=season - 1,
                )
            )
        )

    async def _change(self, request: Request, change: Callable[[HouseRules], HouseRules]) -> None:
        rules = await self.sessions.servers.change_house_rules(request.admin.server_id, change)
        await self._show_rules(request, rules)

    async def _show_rules(self, request: Request, rules: HouseRules, notice: str = "") -> None:
        existing = permissions.still_there(request.interaction.guild, rules.channels)
        await request.reply.private(house_rules_screen(rules, notice, existing))

    async def _close(self, request: Request, table_id: int) -> None:
        await self.sessions.servers.close_table(table_id, request.admin)
        await self._list_tables(request, 0, _("Table {number} is closed.", number=table_id))

    async def _list_tables(self, request: Request, page: int, notice: str = "") -> None:
        listings = await self.sessions.servers.live_tables(request.admin.server_id)
        await request.reply.replace(
            live_tables_screen([each for each in listings if not each.private], page, notice)
        )
