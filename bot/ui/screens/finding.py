"""`/tables`, and the other ways to a table: one's own, one that wants players, or one to watch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.events import Event
from bot.sessions.answers import Listing
from bot.sessions.finding import OwnTable
from bot.sessions.finding.alerts import DAYS_IN_FORCE
from bot.sessions.records import Paging
from bot.table import Status, Table
from bot.ui.ids import NO_TABLE, Action, press_id
from bot.ui.names import Names, visible_name
from bot.ui.screen import Block, Button, Entry, Item, Menu, Screen, dotted, lines, small, timestamp
from bot.ui.screens import buttons
from bot.ui.screens.events.listing import event_entry
from bot.ui.screens.lobbies.games import first_and_further_games
from bot.ui.screens.lobbies.lobby import CLOCKS, terms
from bot.ui.screens.playing.questions import game_label
from bot.ui.screens.playing.table import WallTime
from bot.ui.screens.sources import framing_of
from games.core.box import AnyBox
from games.core.language import N_, _, ngettext
from games.core.scene import Tone
from games.core.words import listed

# As many as fit a phone.
ROWS_IN_THE_OVERVIEW = 5
ROWS_ON_A_PAGE = 6
MOST_NAMES = 2
LONGEST_NAME = 12
ON, OFF = "on", "off"
# The fingerprint of no terms at all.
UNSEEN_TERMS = "unseen"


class Section(StrEnum):
    OWN = "own"
    EVENTS = "events"
    LOBBIES = "lobbies"
    GAMES = "games"


HEADINGS = {
    Section.OWN: N_("Your tables"),
    Section.EVENTS: N_("Events"),
    Section.LOBBIES: N_("Looking for players"),
    Section.GAMES: N_("To watch"),
}
SEE_ALL = {
    Section.OWN: N_("Yours ({n})"),
    Section.EVENTS: N_("Events ({n})"),
    Section.LOBBIES: N_("Lobbies ({n})"),
    Section.GAMES: N_("Games ({n})"),
}


@dataclass(frozen=True, slots=True)
class Found:
    """What one person is shown. `link` gives a table's address, or its channel's mention."""

    user_id: int
    wall_time: WallTime
    link: Callable[[int], str]
    own: Sequence[OwnTable] = ()
    lobbies: Sequence[Table] = ()
    games: Sequence[Listing] = ()
    events: Sequence[Event] = ()

    def count(self, section: Section) -> int:
        return len(getattr(self, section))

    def rows(self, section: Section, part: slice) -> list[Block]:
        if section is Section.OWN:
            return [_own_row(own, self) for own in self.own[part]]
        if section is Section.EVENTS:
            return [event_entry(event, self.user_id) for event in self.events[part]]
        if section is Section.LOBBIES:
            return [_lobby_row(table) for table in self.lobbies[part]]
        return [_game_row(listing, self.link(listing.id)) for listing in self.games[part]]


def overview_screen(found: Found) -> Screen:
    blocks: list[Block] = []
    see_all = []
    for section, shown in _shares(found).items():
        if shown:
            blocks += [f"### {_(HEADINGS[section])}", *found.rows(section, slice(shown))]
        if shown < found.count(section):
            label = _(SEE_ALL[section], n=found.count(section))
            see_all.append(Button(label, press_id(Action.FIND, NO_TABLE, section, 0)))
    if not blocks:
        blocks.append(_("I see no table that you could join or watch. Open one with /play."))
    alerts = Button(_("Tell me when someone wants a game"), press_id(Action.ALERTS))
    return Screen(*blocks, see_all, [alerts])


def section_screen(found: Found, section: Section, page: int, notice: str = "") -> Screen:
    paging = Paging.nearest(page, found.count(section), ROWS_ON_A_PAGE)
    first = paging.page * ROWS_ON_A_PAGE
    return Screen(
        lines(f"### {_(HEADINGS[section])}", notice, small(buttons.page_number(paging))),
        *found.rows(section, slice(first, first + ROWS_ON_A_PAGE)) or [_("There are none just now.")],
        [*buttons.turn_pages(paging, Action.FIND, section), Button(_("All tables"), press_id(Action.FIND))],
    )


def already_waiting_screen(theirs: Table, own: Table) -> Screen:
    news = _(
        "**{host}** is already waiting to play {game} in {channel}.",
        host=visible_name(theirs.host.name),
        game=theirs.box.name,
        channel=f"<#{theirs.channel_id}>",
    )
    stake = Names(theirs).stake
    join = press_id(Action.JOIN_FOUND, theirs.id, theirs.fingerprint, own.id)
    return Screen(
        lines(news, small(terms(theirs), stake, _("If you join them, your own lobby closes."))),
        [Button(_("Join them"), join, Tone.MAIN), buttons.cancel(_("Keep my lobby"))],
    )


def joined_screen(table: Table, link: str, *, own_closed: bool = False) -> Screen:
    news = _(
        "You have joined **{host}** for {game}. I will ping you when it starts.",
        host=visible_name(table.host.name),
        game=table.box.name,
    )
    closed = _("Nobody was in your own lobby, so I closed it.") if own_closed else ""
    return Screen(lines(news, _linked(_("Go to the lobby"), link), small(closed)))


def alerts_screen(expiries: dict[str, float]) -> Screen:
    promise = ngettext(
        "For {n} day, I ping you when a lobby that you can see wants players, at most once an hour.",
        "For {n} days, I ping you when a lobby that you can see wants players, at most once an hour.",
        DAYS_IN_FORCE,
    )
    first, further = first_and_further_games()
    items = tuple(_alert_item(box, box.id in expiries) for box in further)
    return Screen(
        lines(f"### 🔔 {_('When someone wants a game')}", small(promise)),
        *(_alert_row(box.id, expiries.get(box.id)) for box in first),
        Menu(press_id(Action.ALERTS), items, _("More games")) if items else None,
        [Button(_("All tables"), press_id(Action.FIND))],
    )


def _alert_row(game: str, expires_at: float | None) -> Entry:
    if expires_at is None:
        return Entry(
            game_label(game), Button(_("Tell me"), press_id(Action.ALERTS, NO_TABLE, game, ON), Tone.MAIN)
        )
    return Entry(
        lines(game_label(game), small(_("On until {day}", day=timestamp(expires_at, "D")))),
        Button(_("Stop"), press_id(Action.ALERTS, NO_TABLE, game, OFF)),
    )


def _alert_item(box: AnyBox, is_on: bool) -> Item:
    if is_on:
        return Item(f"🔔 {box.name}", f"{box.id}:{OFF}", _("Stop"))
    return Item(f"{box.emoji} {box.name}", f"{box.id}:{ON}", _("Tell me"))


def _shares(found: Found) -> dict[Section, int]:
    """The sections take a row each in turn, so that none crowds another out."""
    claims = [
        section for row in range(ROWS_IN_THE_OVERVIEW) for section in Section if row < found.count(section)
    ]
    return {section: claims[:ROWS_IN_THE_OVERVIEW].count(section) for section in Section}


def _own_row(own: OwnTable, found: Found) -> Block:
    listing, table = own.listing, own.table
    label, rivals = game_label(listing.game), _rivals(table, found.user_id) if table else ""
    if listing.status is Status.LOBBY:
        return lines(label, small(dotted(_linked(_("In the lobby"), found.link(listing.id)), rivals)))
    deadline = "" if own.deadline is None else f"⏳ {timestamp(found.wall_time(own.deadline))}"
    return Entry(
        lines(label, small(rivals, dotted(_standing(own, found.user_id), deadline))),
        Button(_("My hand"), press_id(Action.HAND, listing.id), Tone.MAIN if own.their_turn else Tone.PLAIN),
    )


def _standing(own: OwnTable, user_id: int) -> str:
    if own.table is None:
        return _("I cannot read table {number}.", number=own.listing.id)
    if own.their_turn:
        return f"**{_('Your turn')}**"
    away = any(player.away for player in own.table.players if player.user_id == user_id)
    return _("You are away") if away else _("Their turn")


def _rivals(table: Table, user_id: int) -> str:
    if title := framing_of(table).title:
        return title
    others = [player for player in table.players if player.user_id != user_id and not player.invited]
    if not others:
        return ""
    names = [player.name for player in others if player.is_person]
    if not names:
        return ngettext("Against {n} computer", "Against {n} computers", len(others))
    return _("With {people}", people=_some_of(names, len(others)))


def _lobby_row(table: Table) -> Entry:
    """Its button carries the terms only if the row shows them all. If not, the start asks who is ready."""
    seated = [player for player in table.players if not player.invited]
    who = _some_of([player.name for player in seated if player.is_person], len(seated))
    clock = _("{time} a turn", time=_(CLOCKS[table.clock]))
    shown = table.fingerprint if table.options == table.box.options() and not table.stake else UNSEEN_TERMS
    return Entry(
        lines(game_label(table.box.id), small(who, dotted(clock, f"<#{table.channel_id}>"))),
        Button(_("Join"), press_id(Action.JOIN_FOUND, table.id, shown), Tone.GOOD),
    )


def _game_row(listing: Listing, link: str) -> str:
    return lines(
        dotted(game_label(listing.game), _linked(_("Watch"), link)),
        small(_some_of(listing.names, len(listing.names))),
    )


def _some_of(names: Sequence[str], total: int) -> str:
    """A row has a line for them, so a crowd is one name and a count."""
    shown = [_short(name) for name in names[: MOST_NAMES if total <= MOST_NAMES else 1]]
    if more := total - len(shown):
        shown.append(ngettext("{n} other", "{n} others", more))
    return listed(shown) if shown else ""


def _short(name: str) -> str:
    return visible_name(name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1].rstrip() + "…")


def _linked(words: str, link: str) -> str:
    """A channel's mention is a link already."""
    return f"[{words}]({link})" if link.startswith("https:") else link or words
