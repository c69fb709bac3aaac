from bot.languages import language_names
from bot.sessions.answers import HouseRules, Listing
from bot.sessions.records import Paging
from bot.sessions.records.seasons import end_of_the_season
from bot.ui.ids import NO_TABLE, Action, press_id
from bot.ui.names import literal, visible_name
from bot.ui.screen import Button, Entry, Screen, dotted, lines, small, timestamp
from bot.ui.screens import buttons
from bot.ui.screens.lobbies.lobby import CLOCKS
from bot.ui.screens.playing.questions import describe
from games.core.language import _, ngettext
from games.core.scene import Tone
from games.core.words import listed

TABLES_A_PAGE = 10


def live_tables_screen(listings: list[Listing], page: int, notice: str = "") -> Screen:
    paging = Paging.nearest(page, len(listings), TABLES_A_PAGE)
    shown = listings[paging.page * TABLES_A_PAGE :][:TABLES_A_PAGE]
    footer = dotted(_("A closed table has no result.") if shown else "", buttons.page_number(paging))
    return Screen(
        lines("### " + ngettext("{n} live table", "{n} live tables", len(listings)), notice),
        *(
            Entry(describe(each), Button(_("Close"), press_id(Action.CLOSE, each.id), Tone.BAD))
            for each in shown
        ),
        small(footer),
        buttons.turn_pages(paging, Action.LIVE_TABLES),
    )


def house_rules_screen(
    rules: HouseRules, notice: str = "", existing: tuple[int, ...] | None = None
) -> Screen:
    """`existing` are the allowed channels that have not been deleted, where that is known."""
    return Screen(
        lines(
            "### " + _("House rules"),
            notice,
            _channels(rules.channels, rules.channels if existing is None else existing),
            _("**Default clock:** {time} a turn", time=_(CLOCKS[rules.clock])),
            _("**Stakes:** on") if rules.stakes else _("**Stakes:** off"),
            _("**A thread for each table:** on") if rules.threads else _("**A thread for each table:** off"),
            _("**Events:** anyone may create one")
            if rules.open_events
            else _("**Events:** only admins create them"),
            _("**Time zone:** {zone}", zone=literal(rules.timezone)),
            _("**Language:** {language}", language=language_names()[rules.language])
            if rules.language in language_names()
            else _("**Language:** the same as this server's"),
            _("**Season:** {number}", number=rules.season),
            small(_monthly(rules)),
            small(_("Changes apply to new tables and events.")),
        )
    )


def _channels(allowed: tuple[int, ...], existing: tuple[int, ...]) -> str:
    if not allowed:
        return _("**Channels:** all")
    if existing:
        return _("**Channels:** {channels}", channels=channel_list(existing))
    return "⚠️ " + _(
        "**Nobody can open a table**, because every allowed channel has been deleted. "
        "Use `/admin channels` with `allow` or `everywhere`."
    )


def _monthly(rules: HouseRules) -> str:
    if (ends_at := end_of_the_season(rules)) is None:
        return ""
    return _(
        "Seasons are monthly. This one ends {date}, with a podium in {channel}.",
        date=timestamp(ends_at, "f"),
        channel=f"<#{rules.podium_channel_id}>",
    )


def channel_list(channels: tuple[int, ...]) -> str:
    return listed((f"<#{channel_id}>" for channel_id in channels), "or")


def confirm_season(season: int) -> Screen:
    return Screen(
        lines(
            "### " + _("Start season {number}?", number=season),
            _(
                "Season {number} ends with a podium, and stays readable. All-time boards go on.",
                number=season - 1,
            ),
        ),
        [
            Button(
                _("Start season {number}", number=season), press_id(Action.SEASON, NO_TABLE, season), Tone.BAD
            ),
            buttons.cancel(_("Not now")),
        ],
    )


def ban_screen(name: str, *, banned: bool, changed: bool) -> Screen:
    name = visible_name(name)
    if banned:
        return Screen(
            lines(
                _("**{name}** is barred from card games here, and is off the leaderboards.", name=name),
                _("I closed their lobbies, called off their events, and took them out of any game."),
                small(_("Their results are kept. The same command with `undo:True` puts them back.")),
            )
        )
    if changed:
        return Screen(_("**{name}** can play here again.", name=name))
    return Screen(_("**{name}** was not banned, so nothing has changed.", name=name))
