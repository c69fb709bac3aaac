"""Turns the paths of any game's moves into buttons, with Back, and pages when there are too many."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.ui.ids import Action, press_id
from bot.ui.screen import BUTTONS_IN_A_ROW, Button
from games.core.language import _
from games.core.scene import Choice, Path, Step, Tone, code_of, path_of

# Of a message's 40 components, the rest of a hand takes at most 14.
ROOM_FOR_STEPS = 26
CHARACTERS_ACROSS_A_PHONE = 46
CHARACTERS_AROUND_A_LABEL = 4
CHARACTERS_OF_AN_EMOJI = 3
EMOJI_FROM = 0x2B00
MOST_DETAIL = 1200


class Actions(NamedTuple):
    """What the buttons do."""

    step: Action
    back: Action
    page: Action


PLAYING = Actions(Action.MOVE, Action.BACK, Action.PAGE)


class Picker(NamedTuple):
    rows: list[list[Button]]
    details: list[str]
    navigation: list[Button]


def next_steps(choices: Sequence[Choice], picked: Path) -> list[Step]:
    return [choice[len(picked)] for choice in _following(choices, picked).values()]


def picker(
    table_id: int,
    decision: int | str,
    choices: Sequence[Choice],
    picked: Path,
    page: int,
    carried: tuple[str, ...] = (),
    hinted: Path = (),
    actions: Actions = PLAYING,
) -> Picker:
    """On the way to a hinted move, its next step is the only button in colour."""
    depth, following = len(picked), _following(choices, picked)
    pages = _pages([choice[depth] for choice in following.values()])
    page %= len(pages)
    advised = hinted[depth] if len(hinted) > depth and hinted[:depth] == picked else None

    def button_id(action: Action, path: Path, *more: object) -> str:
        return press_id(action, table_id, decision, ".".join(path), *more, *carried)

    def button(step: Step) -> Button:
        choice, tone = following[step.key], step.tone
        if advised:
            tone = Tone.MAIN if step.key == advised else Tone.PLAIN
        if len(choice) == depth + 1:
            return Button(
                step.label, press_id(actions.step, table_id, decision, code_of(choice)), tone, step.emoji
            )
        return Button(step.label, button_id(actions.step, (*picked, step.key)), tone, step.emoji)

    navigation = [Button(_("Back"), button_id(actions.back, picked[:-1]))] if picked else []
    if len(pages) > 1:
        label = _("More ({page} of {pages})", page=page + 1, pages=len(pages))
        navigation.append(Button(label, button_id(actions.page, picked, (page + 1) % len(pages))))
    return Picker(
        [[button(step) for step in row] for row in rows_of(pages[page])],
        [step.detail for step in pages[page] if step.detail],
        navigation,
    )


def _following(choices: Sequence[Choice], picked: Path) -> dict[str, Choice]:
    """For each key that may come next, the first choice that has it."""
    depth, found = len(picked), dict[str, Choice]()
    for choice in choices:
        if len(choice) > depth and (not picked or path_of(choice[:depth]) == picked):
            found.setdefault(choice[depth].key, choice)
    return found


def _pages(steps: list[Step]) -> list[list[Step]]:
    if _fits_a_page(steps):
        return [steps]
    pages: list[list[Step]] = []
    for step in steps:
        if pages and _fits_a_page([*pages[-1], step]):
            pages[-1].append(step)
        else:
            pages.append([step])
    return pages


def _fits_a_page(steps: list[Step]) -> bool:
    details = sum(len(step.detail) for step in steps)
    return len(steps) + len(rows_of(steps)) <= ROOM_FOR_STEPS and details <= MOST_DETAIL


def rows_of(steps: list[Step]) -> list[list[Step]]:
    rows: list[list[Step]] = []
    room = 0
    for step in steps:
        width = _width(step)
        if step.new_row or width > room or len(rows[-1]) == BUTTONS_IN_A_ROW:
            rows.append([])
            room = CHARACTERS_ACROSS_A_PHONE
        rows[-1].append(step)
        room -= width
    return rows


def _width(step: Step) -> int:
    label = sum(CHARACTERS_OF_AN_EMOJI if ord(each) >= EMOJI_FROM else 1 for each in step.label)
    return label + CHARACTERS_AROUND_A_LABEL + (CHARACTERS_OF_AN_EMOJI if step.emoji else 0)
