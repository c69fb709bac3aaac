"""The front door: what Cardhall is, and what is on now."""

from bot.events import Event
from bot.ui.ids import NO_TABLE, Action, press_id
from bot.ui.screen import Block, Button, Image, Screen, dotted, lines, small, timestamp
from bot.ui.screens.events.listing import event_entry
from bot.ui.screens.finding import Found, Section
from bot.ui.screens.lobbies.games import first_and_further_games
from games.core.language import N_, _, ngettext
from games.core.picture import Card, Colour, Row, Size, Symbol
from games.core.scene import Tone
from games.registry import GAMES

ROWS_OF_TABLES = 3
COMMANDS_PAGE = "commands"
COMMANDS = (
    N_("`/play` opens a table. Add `computer:` to start at once, or `opponent:` to invite someone."),
    N_("`/hand` shows your cards, and `/table` brings the table down here."),
    N_("`/tables` finds a game, and `/leave` gives up your seat."),
    N_("`/daily` is one short game a day, with the same deal for everyone."),
    N_("`/event create` sets up a game night that runs itself."),
    N_("`/rules` teaches a game in a minute."),
    N_("`/leaderboard`, `/stats` and `/history` keep the score."),
    N_("`/settings` holds your own choices, and `/forget-me` erases you from my records."),
)

_SUITS = (
    (Symbol.SPADE, Colour.BLACK),
    (Symbol.HEART, Colour.RED),
    (Symbol.CLUB, Colour.GREEN),
    (Symbol.STAR, Colour.GOLD),
    (Symbol.CIRCLE, Colour.BLUE),
    (Symbol.DIAMOND, Colour.ORANGE),
    (Symbol.SWORD, Colour.PURPLE),
    (Symbol.CROWN, Colour.RED),
)
_SIGN = Row(
    "",
    tuple(Card(letter, *suit) for letter, suit in zip("CARDHALL", _SUITS, strict=True)),
    Size.SMALL,
    spread=True,
)


def home_screen(found: Found | None = None, event: Event | None = None, as_of: float | None = None) -> Screen:
    """A copy that stays in a channel is not kept up, so it says `as_of` when it was true."""
    about = _("**Cardhall** has card games that teach you as you play, with friends or against the computer.")
    first, _further = first_and_further_games()
    games = [f"{box.emoji}\N{NO-BREAK SPACE}{box.name}" for box in first]
    if others := len(GAMES) - len(first):
        games.append(ngettext("{n} more game", "{n} more games", others))
    own = found.rows(Section.OWN, slice(ROWS_OF_TABLES - min(1, len(found.lobbies)))) if found else []
    lobbies = found.rows(Section.LOBBIES, slice(ROWS_OF_TABLES - len(own))) if found else []
    reader = found.user_id if found and as_of is None else None
    on_now: list[Block] = [*own, *lobbies, *([event_entry(event, reader)] if event else [])]
    heading = _("On now") if as_of is None else _("What was on {when}", when=timestamp(as_of))
    return Screen(
        Image.of((_SIGN,), "Cardhall"),
        lines(about, small(dotted(*games))),
        [
            Button(_("Play"), press_id(Action.OPEN, NO_TABLE, next(iter(GAMES))), Tone.MAIN),
            Button(_("Learn"), press_id(Action.LEARN)),
            Button(_("Daily"), press_id(Action.DAILY), Tone.GOOD),
        ],
        [
            Button(_("Tables"), press_id(Action.FIND)),
            Button(_("Commands"), press_id(Action.HELP, NO_TABLE, COMMANDS_PAGE)),
        ],
        f"**{heading}**" if on_now else "",
        *on_now,
    )


def commands_screen() -> Screen:
    return Screen(
        lines(f"## {_('Commands')}", map(_, COMMANDS), small(_("Moderators have `/admin`."))),
        [Button(_("Back"), press_id(Action.HELP))],
    )
