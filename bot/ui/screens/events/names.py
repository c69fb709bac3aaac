"""What an event and its entrants are called."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.events import Entrant, Event, Pace
from bot.ui.lookalikes import look_of
from bot.ui.names import computer_name, literal, short_name, visible_name
from games.core.language import _, ngettext
from games.core.words import listed

MOST_NAMED = 16
MOST_IN_FULL = 6


@dataclass(frozen=True)
class EventNames:
    """`anonymous` leaves out all that people wrote, for when Discord refuses it."""

    event: Event
    anonymous: bool = False

    def __call__(self, entrant: Entrant, *, short: bool = False) -> str:
        if entrant.computer:
            return computer_name(self.event.persona(entrant))
        twins = self._by_look[look_of(self._own_name(entrant))]
        name = self.person(entrant.name, short=short and len(twins) == 1)
        return f"{name} ({twins.index(entrant.number) + 1})" if len(twins) > 1 else name

    def person(self, name: str, *, short: bool = False) -> str:
        return (short_name if short else visible_name)("" if self.anonymous else name)

    @property
    def title(self) -> str:
        event = self.event
        if event.name and not self.anonymous:
            return literal(event.name)
        if event.plan.pace is Pace.SLOW:
            return _("{game} league", game=event.box.name)
        return _("{game} night", game=event.box.name)

    @property
    def heading(self) -> str:
        return f"{self.event.box.emoji} **{self.title}**"

    @property
    def organiser(self) -> str:
        return self.person(self.event.organiser_name)

    def some(self, entrants: Sequence[Entrant], most: int = MOST_NAMED) -> list[str]:
        names = [self(entrant, short=len(entrants) > MOST_IN_FULL) for entrant in entrants[:most]]
        if len(entrants) > most:
            names[-1] = ngettext("{n} other", "{n} others", len(entrants) - most + 1)
        return names

    def field(self, entrants: Sequence[Entrant]) -> str:
        """The people by name, and the computers by their number."""
        people = [entrant for entrant in entrants if not entrant.computer]
        names = self.some(people)
        if computers := len(entrants) - len(people):
            names.append(ngettext("{n} computer", "{n} computers", computers))
        return _("**{number} in:** {names}", number=len(entrants), names=listed(names))

    @cached_property
    def _by_look(self) -> dict[str, list[int]]:
        """The computers come first, so that someone who takes one's name is the one who gets a number."""
        numbers = defaultdict(list)
        for entrant in sorted(self.event.entrants, key=lambda entrant: not entrant.computer):
            numbers[look_of(self._own_name(entrant))].append(entrant.number)
        return numbers

    def _own_name(self, entrant: Entrant) -> str:
        if entrant.computer:
            return computer_name(self.event.persona(entrant))
        return "" if self.anonymous else entrant.name
