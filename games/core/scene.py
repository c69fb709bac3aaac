"""What a view looks like, in terms that know nothing of Discord."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from games.core.game import Seat
from games.core.later import Later
from games.core.picture import Picture, Row
from games.core.picture import Tone as Tone

Path = tuple[str, ...]

# How many characters of a label a phone shows.
PHONE_LABEL = 34

_SEAT = re.compile(r"<seat (\d+)>")


def who(seat: Seat) -> str:
    """Stands for a player in text, but not in labels or pictures. Write of it in the third person."""
    return f"<seat {seat}>"


def named(text: str, name: Callable[[Seat], str]) -> str:
    return _SEAT.sub(lambda found: name(int(found[1])), text)


def tone_of(gain: int) -> Tone:
    return Tone.GOOD if gain > 0 else Tone.BAD if gain < 0 else Tone.PLAIN


@dataclass(frozen=True, slots=True)
class Step:
    """One press. `label` is a few characters, and never more than `PHONE_LABEL`.

    detail: for the full form, a line that names this button and says all that it would do.
    reason: on a last step, the phrase that a hint gives for the move, in a game with no coach.
    code: on a last step, the move's code, where that is not the steps' keys joined by dots.
    shortcut: the code is no move, but stands for several. See `Box.shortcut`.
    new_row: the button starts a row.
    navigates: the button only leads to others, so a record of the move leaves its label out.
    """

    key: str
    label: str
    emoji: str = ""
    tone: Tone = Tone.PLAIN
    detail: str = ""
    reason: str = ""
    code: str = ""
    shortcut: bool = False
    new_row: bool = False
    navigates: bool = False


# The presses that make a move. A move may be offered in several ways, and a hint shows the first.
Choice = tuple[Step, ...]


def path_of(choice: Choice) -> Path:
    return tuple([step.key for step in choice])


def code_of(choice: Choice) -> str:
    return choice[-1].code or ".".join(path_of(choice))


@dataclass(frozen=True, slots=True)
class Hand:
    """What a seat holds in secret. `text` is for the full form, and a replay turns `row` face up.

    The row goes under the scene's picture, unless that has `drawn` the cards already.
    """

    text: str
    row: Row
    drawn: bool = False


@dataclass(frozen=True)
class Scene:
    """A scene is shown lean, to fit one phone screen, or in full, with every word that the picture holds.

    Both have `headline`, `picture`, `warning`, the first line of `prompt`, which asks, and the choices.
    A table has `standings` too, a phrase for each seat.

    The lean form adds `news`, or else the last two events. A seat's news is all that has happened since its
    last move, with each change of score and its cause. A newcomer also gets `tip`.

    A seat that waits gets the same picture and a tip, but no prompt or choices. `ahead` are the first steps
    that it may expect, which are shown greyed unless the game has `Box.line_up`. `turns_to_wait` is 1 when
    it is the next to move, and 0 if it has no move to come.

    The full form adds `events`, oldest first; `position`, which says in words all that the picture shows and
    how a finished game was scored, and may hold a fenced block; the rest of `prompt`; `tip`; and each step's
    detail. It shows `details_picture` if there is one.

    No screen shows all of it, so the costly parts may be given as functions.
    """

    headline: str
    events: Later[tuple[str, ...]] = Later()
    standings: Later[tuple[str, ...]] = Later()
    position: Later[tuple[str, ...]] = Later()
    picture: Later[Picture] = Later()
    alt: Later[str] = Later()
    warning: str = ""
    hand: Hand | None = None
    prompt: str = ""
    tip: str = ""
    choices: tuple[Choice, ...] = ()
    news: tuple[str, ...] | None = None
    details_picture: Picture = ()
    ahead: tuple[Step, ...] = ()
    turns_to_wait: int = 1

    @property
    def picture_with_hand(self) -> Picture:
        return (*self.picture, self.hand.row) if self.hand and not self.hand.drawn else self.picture

    @property
    def latest(self) -> tuple[str, ...]:
        return self.events[-2:] if self.news is None else self.news


@dataclass(frozen=True, slots=True)
class Example:
    """One worked move, for the rules page."""

    picture: Picture
    caption: str


@dataclass(frozen=True, slots=True)
class Variant:
    """How a table's options change the short page of the rules. Its sentences are already translated.

    `instead` has a sentence for each point that no longer holds, under that point's first words in
    `rules.md`. An empty one drops the point. `more` are further points.
    """

    instead: Mapping[str, str] = field(default_factory=dict)
    more: tuple[str, ...] = ()
    example: Example | None = None
