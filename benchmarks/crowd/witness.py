"""What the people in one channel pressed and saw, to be set against the database afterwards."""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from benchmarks.crowd.seeding import Seeded
from benchmarks.loopback.world import Message
from bot.sessions.manager import Sessions
from bot.table import Status, Table
from bot.ui.ids import Press
from bot.ui.screen import Image, Screen
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.hand import hand_screen
from bot.ui.screens.playing.table import table_screen
from games.core.game import Seat
from games.core.playthrough import Playthrough

LOBBY, DEALT, RULES = "ch:options:", "ch:details:", "ch:rulespage:"
_DEADLINES_AND_SPACING = re.compile(r"<t:\d+:\w>|[⏳·\s]")


class Step(NamedTuple):
    table_id: int
    user_id: int
    decision: int
    path: str


class Frame(NamedTuple):
    at: float
    gist: int


class Delivery(NamedTuple):
    """A stored move: when it was pressed, and when a message first included it."""

    pressed_at: float
    shown_at: float | None


@dataclass(slots=True)
class Findings:
    """`deliveries` are to public tables, and those `to_hands` are to a hand that is on turn or finished."""

    deliveries: list[Delivery] = field(default_factory=list)
    to_hands: list[Delivery] = field(default_factory=list)
    to_waiting_hands: list[Delivery] = field(default_factory=list)
    lost: list[Step] = field(default_factory=list)
    tables_ahead_of_the_database: list[int] = field(default_factory=list)


def gist(text: str) -> int:
    return hash(_DEADLINES_AND_SPACING.sub("", text))


def table_shown(message: Message) -> int | None:
    """The table whose public message this is. A result's ping has Details too, but no text component."""
    buttons = message.buttons(LOBBY) or message.buttons(DEALT)
    return Press.parse(buttons[0]).table_id if buttons and message.text and message.viewer is None else None


def hand_shown(message: Message) -> int | None:
    """The table at which this is someone's hand. One in words alone has no Details until it is finished."""
    buttons = message.buttons(RULES) or message.buttons(DEALT)
    return Press.parse(buttons[0]).table_id if buttons and message.viewer else None


def positions(table: Table, first: int) -> Iterator[tuple[int, Table]]:
    """The stored table as it stood after `first` moves, and after each later one."""
    moves = table.play.moves
    if first < len(moves):
        play = Playthrough.deal(table.box, table.options, len(table.players), table.play.seed, moves[:first])
        for number in range(first, len(moves)):
            yield number, replace(table, status=Status.PLAYING, results=(), playthrough=play)
            play = play.play(*moves[number])
    yield len(moves), table


def steps_of(table: Table) -> list[Step]:
    """The last press of each stored move."""
    decisions: Counter[int] = Counter()
    steps = []
    for seat, code in table.play.moves:
        steps.append(Step(table.id, table.players[seat].user_id or 0, decisions[seat], code))
        decisions[seat] += 1
    return steps


class Witness:
    """A frame is recognised by its text and alt text, which the bot's own screen gives for each position."""

    def __init__(self, seeded: Seeded) -> None:
        self.board_id = seeded.message_id
        self.pressed: dict[Step, float] = {}
        self.confirmed: list[Step] = []
        self.frames: dict[int, list[Frame]] = defaultdict(list)
        self._hand_frames: dict[tuple[int, int | None], list[Frame]] = defaultdict(list)
        self._moves_before = {seeded.table.id: len(seeded.table.play.moves)}

    def see(self, message: Message) -> None:
        if table_id := table_shown(message):
            self.board_id = max(self.board_id, message.id)
            if message.buttons(DEALT):
                self.frames[table_id].append(_frame_of(message))
        elif table_id := hand_shown(message):
            self._hand_frames[table_id, message.viewer].append(_frame_of(message))

    async def testify(self, sessions: Sessions, findings: Findings) -> None:
        for table_id in {step.table_id for step in self.pressed} | set(self.frames):
            table = await sessions.tables.get(table_id)
            stored = steps_of(table)
            findings.lost += [s for s in self.confirmed if s.table_id == table_id and s not in stored]
            times = [self.pressed.get(step) for step in stored]
            stood = dict(positions(table, self._moves_before.get(table_id, 0)))
            screens = {number: table_screen(position, float) for number, position in stood.items()}
            shown = _moves_in_each_frame(self.frames[table_id], screens, times)
            if len(shown) < len(self.frames[table_id]):
                findings.tables_ahead_of_the_database.append(table_id)
            findings.deliveries += _deliveries(range(1, len(times) + 1), times, shown).values()
            for seat, person in table.people.items():
                if frames := self._hand_frames.get((table_id, person.user_id)):
                    _follow_hand(seat, frames, stood, times, findings)


def _follow_hand(
    seat: Seat, frames: list[Frame], stood: dict[int, Table], times: list[float | None], findings: Findings
) -> None:
    """An open hand is owed a frame for each move of another seat that changes it."""
    screens = {number: hand_screen(position, seat, float, Browsing()) for number, position in stood.items()}
    looks = {number: screen.look for number, screen in screens.items()}
    changed = {number: screen for number, screen in screens.items() if looks[number] != looks.get(number - 1)}
    shown = _moves_in_each_frame(frames, changed, times)
    for number, delivery in _deliveries(list(changed)[1:], times, shown).items():
        position = stood[number]
        if position.play.moves[-1].seat != seat and delivery.pressed_at >= frames[0].at:
            waits = position.live and seat not in position.to_move
            (findings.to_waiting_hands if waits else findings.to_hands).append(delivery)


def _deliveries(
    numbers: Iterable[int], times: list[float | None], shown: list[tuple[float, int]]
) -> dict[int, Delivery]:
    """Of the moves that were pressed. Frames may be skipped, so each shows the earlier moves too."""
    return {
        number: Delivery(pressed_at, next((at for at, moves in shown if moves >= number), None))
        for number in numbers
        if (pressed_at := times[number - 1]) is not None
    }


def _moves_in_each_frame(
    frames: list[Frame], screens: dict[int, Screen], times: list[float | None]
) -> list[tuple[float, int]]:
    """Of positions that read alike, a frame counts as the first that is new and had been pressed."""
    numbers = defaultdict(list)
    for number, screen in screens.items():
        for reading in _readings(screen):
            numbers[reading].append(number)
    shown, latest = [], -1
    for at, seen in frames:
        if possible := [n for n in numbers[seen] if n == 0 or (times[n - 1] or 0) <= at]:
            latest = next((n for n in possible if n > latest), possible[-1])
            shown.append((at, latest))
    return shown


def _frame_of(message: Message) -> Frame:
    return Frame(time.monotonic(), gist(message.text + message.alt))


def _readings(screen: Screen) -> set[int]:
    """With its picture, and in words alone."""
    alt = "".join(block.alt for block in screen.blocks if isinstance(block, Image))
    in_words = screen.in_words() if screen.in_words else screen
    return {gist(screen.text + alt), gist(in_words.text)}
