"""Stepping through a finished table with all its cards shown."""

from collections.abc import Mapping
from functools import partial

from bot.table import Table
from bot.ui.ids import Action, press_id
from bot.ui.names import Names
from bot.ui.screen import Button, Image, Screen, dotted, lines, small
from bot.ui.screens.playing import result
from bot.ui.screens.playing.browsing import DETAILS
from bot.ui.screens.playing.table import events, news, position, standings, table_number
from games.core.game import Seat
from games.core.language import _
from games.core.picture import Card, Picture, Row, Size, Split
from games.core.playthrough import Playthrough
from games.core.scene import Hand, Tone

LEAP = 10
MOST_IN_HALF_A_ROW = 5


def replay_screen(
    table: Table,
    step: int,
    *,
    anonymous: bool = False,
    details: bool = False,
    play: Playthrough | None = None,
) -> Screen:
    """`play` is the position at `step`. Without it, every move up to there is replayed on the spot."""
    names, last = Names(table.as_dealt, anonymous), len(table.play.moves)
    step = min(step, last)
    play = play or Playthrough.deal(
        table.box, table.options, len(table.players), table.play.seed, table.play.moves[:step]
    )
    redrawn = partial(replay_screen, table, step, play=play)
    scene = play.scene(None)
    hands = {seat: hand for seat in range(play.players) if (hand := play.scene(seat).hand)}
    heading = lines(
        dotted(f"{table.box.emoji} **{table.box.name}**", table_number(table)),
        small(dotted(_("Move {move} of {moves}", move=step, moves=last), names.fill(scene.headline))),
    )
    if step == last:
        state = lines(result.announcement(table, names), result.ranking(table, names))
    elif details or play.players == 2:
        state = standings(table.as_dealt, scene, names)
    else:
        state = small(" ".join(map(names, range(play.players))))
    if details:
        held = (
            _("{player} holds {cards}.", player=names(seat), cards=hand.text) for seat, hand in hands.items()
        )
        words = [position(scene, names), events(scene, names), small(held), state]
    else:
        words = [lines(news(scene, names), state)]
    picture = (scene.details_picture if details else ()) or scene.picture
    screen = Screen(
        heading,
        Image.of((*picture, *_face_up(hands)), scene.alt, names.pictured),
        *words,
        *_controls(table, step, details),
        in_words=None if details else partial(redrawn, details=True),
    )
    return screen if screen.fits or anonymous else redrawn(anonymous=True, details=details)


def _face_up(hands: Mapping[Seat, Hand]) -> Picture:
    """Short hands go two abreast."""
    rows = []
    for seat, hand in hands.items():
        cards = (Card(c.rank, c.symbol, c.colour, c.mark) for c in hand.row.pieces if isinstance(c, Card))
        rows.append(Row("", tuple(cards), Size.TINY, seat, fanned=True))
    if any(len(row.pieces) > MOST_IN_HALF_A_ROW for row in rows):
        return tuple(rows)
    odd_one = rows[-1:] if len(rows) % 2 else []
    return (*map(Split, rows[::2], rows[1::2]), *odd_one)


def _controls(table: Table, step: int, details: bool) -> list[list[Button]]:
    last = len(table.play.moves)

    def step_id(target: int, slot: int, wordy: bool) -> str:
        # Two buttons may lead to one step, and no two may share an id.
        return press_id(Action.REPLAY_STEP, table.id, target, slot, DETAILS if wordy else "")

    targets = {
        f"−{LEAP}": step - LEAP,
        "◀": step - 1,
        "▶": step + 1,
        f"+{LEAP}": step + LEAP,
        "⏮": 0,
        "⏭": last,
    }
    jumps = []
    for slot, (label, target) in enumerate(targets.items()):
        to, tone = min(max(target, 0), last), Tone.MAIN if label == "▶" else Tone.PLAIN
        jumps.append(Button(label, step_id(to, slot, details), tone, enabled=to != step))
    toggle = Button(_("Less") if details else _("Details"), step_id(step, len(jumps), not details))
    return [jumps[:4], [*jumps[4:], toggle, Button(_("Download"), press_id(Action.DOWNLOAD, table.id))]]
