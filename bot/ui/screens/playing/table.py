"""The public message of a table. It is built from the spectator's scene alone."""

from collections.abc import Callable
from functools import partial

from bot.table import Closure, Player, Status, Table, seed_hash
from bot.ui.ids import Action, press_id
from bot.ui.names import Names, level_name
from bot.ui.screen import Accent, Block, Button, Entry, Image, Screen, dotted, lines, small, timestamp
from bot.ui.screens import buttons
from bot.ui.screens.lobbies.latecomers import waiting_line
from bot.ui.screens.lobbies.lobby import lobby_screen, refusals
from bot.ui.screens.playing import result
from bot.ui.screens.sources import framing_of
from games.core.game import Seat
from games.core.language import N_, _, ngettext
from games.core.scene import Scene
from games.core.words import listed

WallTime = Callable[[float], float]

CLOSURES = {
    Closure.EMPTY: N_("Everyone left this lobby, so it has closed."),
    Closure.MERGED: N_("Its host joined another lobby, so this one has closed."),
    Closure.DECLINED: N_("The invitation was turned down, so this lobby has closed."),
    Closure.IDLE: N_("Nobody started this lobby, so it has closed."),
    Closure.ADMIN: N_("An admin closed this table. It is unrated."),
    Closure.DELETED: N_("This table closed because its message or channel is gone. It is unrated."),
    Closure.DAY_OVER: N_("The day ended before you finished this daily."),
    Closure.RESTORED: N_("I was restored from a backup, so this lobby has closed."),
    Closure.FAULT: N_(
        "Sorry: something went wrong on my side, and I had to close this table. It is unrated."
    ),
}
MOST_NAMED = 3
# In the id of a button that redraws the details in place.
AGAIN = "again"


def table_screen(table: Table, wall_time: WallTime, *, anonymous: bool = False, full: bool = False) -> Screen:
    names = Names(table, anonymous)
    if table.status is Status.LOBBY:
        return lobby_screen(table, names)
    if table.status is Status.CLOSED:
        return closed_screen(table, anonymous=anonymous)
    scene = table.play.scene(None)
    screen = Screen(
        *_blocks(table, scene, names, wall_time, full),
        *_controls(table),
        accent=Accent.FELT if table.live else Accent.GOLD,
        in_words=None if full else partial(table_screen, table, wall_time, anonymous=anonymous, full=True),
    )
    return screen if screen.fits or anonymous else table_screen(table, wall_time, anonymous=True, full=full)


def details_screen(table: Table, wall_time: WallTime, *, anonymous: bool = False) -> Screen:
    """The table with all its words, for one reader. It is not kept up, so it says when it was true."""
    if table.status is Status.CLOSED:
        return closed_screen(table)
    blocks = _blocks(table, table.play.scene(None), Names(table, anonymous), wall_time, full=True)
    if table.live:
        moves = len(table.play.moves)
        blocks.append(small(ngettext("As it stood after {n} move.", "As it stood after {n} moves.", moves)))
        blocks.append([Button(_("Refresh"), press_id(Action.DETAILS, table.id, AGAIN))])
    screen = Screen(*blocks, accent=Accent.QUIET)
    return screen if screen.fits or anonymous else details_screen(table, wall_time, anonymous=True)


def closed_screen(table: Table, *, anonymous: bool = False) -> Screen:
    assert table.closure is not None
    who = refusals(table, Names(table, anonymous)) if table.closure is Closure.DECLINED else ""
    onward = framing_of(table).after_closing or _("Open another with /play.")
    return Screen(
        lines(title(table), who or _(CLOSURES[table.closure]), small(onward)),
        accent=Accent.QUIET,
    )


def trouble_screen(table: Table) -> Screen:
    sorry = _("Sorry: something went wrong on my side, and I cannot show this position. Every move is saved.")
    return Screen(lines(title(table), sorry), [buttons.my_hand(table)], accent=Accent.QUIET)


def what_next(table: Table) -> list[Button]:
    """For a table that has finished."""
    instead = framing_of(table).instead_of_a_rematch
    return [instead] if instead else [buttons.rematch(table), buttons.another_game(table)]


def next_level(table: Table) -> list[Button]:
    return [] if framing_of(table).instead_of_a_rematch else buttons.harder(table)


def picture_in_words(table: Table, scene: Scene, names: Names) -> str:
    """With the cards that its reader holds."""
    held = _("**You hold:** {cards}", cards=scene.hand.text) if scene.hand else ""
    return lines(small(standings(table, scene, names)), position(scene, names), small(held))


def table_number(table: Table) -> str:
    return framing_of(table).number or _("Table {number}", number=table.id)


def points_won(table: Table, names: Names) -> str:
    ranked = sorted(enumerate(framing_of(table).points), key=lambda pair: table.results[pair[0]].place)
    won = dotted(*(f"{names.in_a_crowd(seat)}\N{NO-BREAK SPACE}{points}" for seat, points in ranked))
    return _("**Event points:** {points}", points=won) if won else ""


def title(table: Table) -> str:
    return f"### {table.box.emoji} {table.box.name}"


def events(scene: Scene, names: Names, reader: Seat | None = None) -> str:
    return _story(scene.events, names, reader)


def news(scene: Scene, names: Names, reader: Seat | None = None) -> str:
    return _story(scene.latest, names, reader)


def last_moves(scene: Scene, names: Names) -> str:
    """In small print, under a result."""
    return _story(scene.latest, names, None, "-#")


def standings(table: Table, scene: Scene, names: Names) -> str:
    return lines(
        dotted(_seated(table.players[seat], names(seat)), names.fill(standing))
        for seat, standing in enumerate(scene.standings)
    )


def position(scene: Scene, names: Names) -> str:
    return lines(part if part.startswith("```") else small(names.fill(part)) for part in scene.position)


def warning(scene: Scene, names: Names) -> str:
    return f"⚠️ {names.fill(scene.warning)}" if scene.warning else ""


def deadline(table: Table, seat: int, wall_time: WallTime) -> str:
    moment = table.players[seat].deadline
    return "" if moment is None else f"⏳ {timestamp(wall_time(moment))}"


def _blocks(table: Table, scene: Scene, names: Names, wall_time: WallTime, full: bool) -> list[Block]:
    picture = Image.of((scene.details_picture if full else ()) or scene.picture, scene.alt, names.pictured)
    tell = news if table.live else last_moves
    story = lines(position(scene, names), events(scene, names)) if full else tell(scene, names)
    deal = (
        _("deal `{hash}`", hash=seed_hash(table.play.seed))
        if full and not table.source.terms.shared_deal
        else ""
    )
    if not table.live:
        return [
            lines(title(table), result.announcement(table, names)),
            picture,
            lines(
                story if full or table.play.outcome else "",
                result.ranking(table, names, full=full),
                points_won(table, names),
                names.stake,
            ),
            small(
                result.why_unrated(table, names),
                dotted(table_number(table), deal, waiting_line(table, names)),
            ),
        ]
    facts = dotted(table_number(table), names.fill(scene.headline), _mark(table), deal)
    heading = lines(title(table), small(facts))
    return [
        # Beside the heading, for a second row of buttons would not fit a phone.
        Entry(heading, buttons.deal_me_in(table)) if table.takes_latecomers else heading,
        small(names.stake),
        picture,
        story,
        lines(
            standings(table, scene, names),
            warning(scene, names),
            _whose_turn(table, names, wall_time),
            small(waiting_line(table, names)),
        ),
    ]


def _mark(table: Table) -> str:
    if table.restored:
        return _("restored, unrated")
    if table.friendly:
        return _("friendly")
    return _("hinted") if table.hinted else ""


def _controls(table: Table) -> list[list[Button]]:
    if not table.live:
        late = [buttons.deal_me_in(table)] if table.takes_latecomers else []
        # Paired long with short, so that neither row wraps on a phone.
        return [
            next_level(table),
            [*what_next(table), buttons.replay(table.id)],
            [*late, buttons.review(table.id), buttons.details(table)],
        ]
    away = [buttons.im_back(table)] if any(player.away for player in table.players) else []
    return [[buttons.my_hand(table), buttons.details(table), buttons.how_to_play(table)], away]


def _whose_turn(table: Table, names: Names, wall_time: WallTime) -> str:
    soonest = min(table.awaited, key=lambda seat: table.players[seat].deadline or 0, default=None)
    if len(table.to_move) > MOST_NAMED:
        turn = ngettext("{n} player has yet to choose", "{n} players have yet to choose", len(table.to_move))
    else:
        movers = listed(map(names, table.to_move))
        turn = ngettext("{players} to play", "{players} to choose", len(table.to_move), players=movers)
    return dotted(f"👉 {turn}", None if soonest is None else deadline(table, soonest, wall_time))


def _seated(player: Player, name: str) -> str:
    if player.level:
        return f"{name} ({level_name(player.level)})"
    if player.left:
        return _("{player} (left; a computer plays)", player=name)
    if player.away:
        return _("{player} (away; a stand-in plays)", player=name)
    return _("{player} (missed a turn)", player=name) if player.missed_in_a_row else name


def _story(sentences: tuple[str, ...], names: Names, reader: Seat | None, mark: str = ">") -> str:
    """A game tells of a stand-in's move under its player's name. `reader` has been told of theirs."""
    seats = [seat for seat, player in names.table.people.items() if player.stood_in and seat != reader]
    stood_in = ngettext(
        "A stand-in made the last move for {players}.",
        "Stand-ins made the last moves for {players}.",
        len(seats),
        players=listed(map(names, seats)),
    )
    return lines(
        (f"{mark} {names.fill(each)}" for each in sentences), small(stood_in) if seats and sentences else ""
    )
