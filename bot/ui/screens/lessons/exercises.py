"""A lesson's private hand. Where the learner is travels in the ids of its buttons, so nothing is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.table import Player, Table, TurnClock
from bot.ui.ids import NO_TABLE, Action, press_id
from bot.ui.names import Names
from bot.ui.screen import Accent, Block, Button, Entry, Image, Screen, dotted, lines, small
from bot.ui.screens import buttons
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.picker import Actions, next_steps, picker
from bot.ui.screens.playing.table import news, picture_in_words
from games.computer import lessons
from games.computer.levels import Level
from games.core.box import AnyBox
from games.core.language import _
from games.core.lesson import LEARNER
from games.core.scene import Scene, Tone

LEARNING = Actions(Action.MOVE, Action.LESSON, Action.LESSON_PAGE)


@dataclass(frozen=True)
class Sitting:
    """Someone at one exercise, counted from 0. `started` is a real table that is waiting for them."""

    box: AnyBox
    number: int
    name: str
    started: Table | None = None

    @property
    def key(self) -> str:
        return f"{self.box.id}.{self.number}"

    @property
    def names(self) -> Names:
        players = (Player(1, self.name), Player(level=Level.EASY))
        return Names(Table(NO_TABLE, 0, 0, self.box, self.box.options(), TurnClock.RELAXED, players))


def exercise_screen(sitting: Sitting, browsing: Browsing, *, full: bool = False) -> Screen:
    """What is picked may be a whole move, right or wrong, or the first steps of one."""
    box, exercise = sitting.box, sitting.box.lesson[sitting.number]
    code, moves = ".".join(browsing.picked), lessons.moves_of(box, exercise)
    after = lessons.played(box, exercise, code).scene(LEARNER) if code in moves else None
    if after and code in exercise.answers:
        blocks = _solved(sitting, after, full)
    else:
        blocks = _asked(sitting, Browsing() if after else browsing, after, full)
    return Screen(
        _call_to_the_table(sitting.started),
        *blocks,
        accent=Accent.FELT if code in exercise.answers else Accent.GOLD,
        in_words=None if full else partial(exercise_screen, sitting, browsing, full=True),
    )


def _asked(sitting: Sitting, browsing: Browsing, wrong: Scene | None, full: bool) -> Sequence[Block]:
    box, exercise = sitting.box, sitting.box.lesson[sitting.number]
    view, moves = box.rules.view(exercise.state, LEARNER), tuple(lessons.moves_of(box, exercise).values())
    scene = box.present(view, moves, browsing.picked)
    if not next_steps(scene.choices, browsing.picked):
        scene, browsing = box.present(view, moves, ()), Browsing()
    # A button's colour would give the answer away.
    plain = [
        tuple(replace(step, tone=Tone.PLAIN) for step in each)
        for each in scene.choices
        if not each[-1].shortcut
    ]
    choices = picker(NO_TABLE, sitting.key, plain, browsing.picked, browsing.page, actions=LEARNING)
    if wrong:
        above = lines(f"❌ {_('Not quite. This would have happened:')}", news(wrong, sitting.names))
    else:
        above = _(exercise.idea)
    return [
        lines(_heading(sitting), above),
        *_shown(scene, sitting.names, full),
        lines(
            small(_(exercise.idea)) if wrong else "",
            f"**{_(exercise.task)}**",
            small(sitting.names.fill(scene.prompt).splitlines()[0]) if browsing.picked else "",
            small(map(sitting.names.fill, choices.details)) if full else "",
        ),
        *choices.rows,
        choices.navigation,
    ]


def _solved(sitting: Sitting, after: Scene, full: bool) -> Sequence[Block]:
    box, following = sitting.box, replace(sitting, number=sitting.number + 1)
    onward = [Button(_("Next"), press_id(Action.LESSON, NO_TABLE, following.key, ""), Tone.MAIN)]
    if following.number == len(box.lesson):
        onward = [
            Button(_("Play the computer"), press_id(Action.OPEN, NO_TABLE, box.id, Level.EASY), Tone.MAIN),
            Button(_("Rules"), press_id(Action.RULES_PAGE, NO_TABLE, box.id, 0)),
        ]
    return [
        lines(_heading(sitting), news(after, sitting.names)),
        *_shown(after, sitting.names, full),
        f"✅ {_(box.lesson[sitting.number].moral)}",
        onward,
    ]


def _heading(sitting: Sitting) -> str:
    progress = _("{number} of {total}", number=sitting.number + 1, total=len(sitting.box.lesson))
    return small(dotted(f"🎓 **{sitting.box.name}**", progress))


def _shown(scene: Scene, names: Names, full: bool) -> list[Block]:
    in_words = picture_in_words(names.table, scene, names) if full else ""
    return [in_words, Image.of(scene.picture_with_hand, scene.alt, names.pictured)]


def _call_to_the_table(table: Table | None) -> Entry | None:
    if table is None:
        return None
    return Entry(
        "🔔 **" + _("Your game of {game} has started.", game=table.box.name) + "**", buttons.my_hand(table)
    )
