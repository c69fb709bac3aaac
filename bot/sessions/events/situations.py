"""Where each person stands in an event. All that they are told is worked out from this."""

from collections import defaultdict
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from bot.events import Entrant, EventTable, Pace, Phase, Presence
from bot.sessions.events.entering import has_rounds_to_deal
from bot.sessions.events.overview import Overview, seating
from bot.sessions.events.standings import Score
from bot.sessions.events.timetable import without_the_gone


class EntrantState(StrEnum):
    NOT_IN = "not in"
    SIGNED_UP = "signed up"
    MUST_CHECK_IN = "must check in"
    AT_A_TABLE = "at a table"
    BYE = "bye"
    BETWEEN_ROUNDS = "between rounds"
    PLAYED_ALL = "played all"
    WITHDREW = "withdrew"
    MISSED_CHECK_IN = "missed check-in"
    LEFT_TABLE = "left table"
    STAYED_AWAY = "stayed away"
    REMOVED = "removed"
    OVER = "over"
    OFF = "off"


class Situation(NamedTuple):
    """`tables` are those where they are playing. There are none yet while they are being dealt in."""

    overview: Overview
    state: EntrantState
    entrant: Entrant | None = None
    tables: tuple[EventTable, ...] = ()
    score: Score | None = None

    @property
    def key(self) -> object:
        """It changes whenever what the person reads would."""
        event, points = self.overview.event, self.score.points if self.score else Fraction()
        stage = (event.phase, event.progress.until, event.progress.edited_at)
        return self.state, self.entrant, len(self.tables), points, stage


class Situations:
    """Those of all an event's people, which are cheaper to work out together."""

    def __init__(self, overview: Overview) -> None:
        self.overview = overview
        event = overview.event
        self._event = without_the_gone(event, overview.tables) if has_rounds_to_deal(event) else event
        self._entrants = {each.user_id: each for each in self._event.entrants}
        self._scores = {score.entrant.number: score for score in overview.scores}
        self._to_check_in = set(event.to_check_in)
        self._seats: defaultdict[int, list[tuple[EventTable | None, int]]] = defaultdict(list)
        for slot, seated in seating(event):
            for seat, number in enumerate(seated):
                self._seats[number].append((overview.tables.get(slot), seat))

    def of(self, user_id: int) -> Situation:
        entrant = self._entrants.get(user_id)
        if entrant is None:
            return Situation(self.overview, self._ending() or EntrantState.NOT_IN)
        seats = self._seats[entrant.number]
        playing = tuple(table for table, seat in seats if table and table.live and not table.seats[seat].left)
        being_dealt_in = self._event.live and any(table is None for table, _seat in seats)
        state = EntrantState.AT_A_TABLE if playing or being_dealt_in else self._away_from_tables(entrant)
        return Situation(self.overview, state, entrant, playing, self._scores.get(entrant.number))

    def table_ids(self, user_id: int) -> list[int]:
        """An entrant's, of every round."""
        return [table.id for table, _seat in self._seats[self._entrants[user_id].number] if table]

    def _ending(self) -> EntrantState | None:
        return {Phase.FINISHED: EntrantState.OVER, Phase.CALLED_OFF: EntrantState.OFF}.get(self._event.phase)

    def _away_from_tables(self, entrant: Entrant) -> EntrantState:
        event = self._event
        if entrant.presence is Presence.REMOVED:
            return EntrantState.REMOVED
        if ending := self._ending():
            return ending
        if entrant.presence is not Presence.IN:
            return self._why_out(entrant)
        if not event.started:
            return EntrantState.MUST_CHECK_IN if entrant in self._to_check_in else EntrantState.SIGNED_UP
        # A league's rounds are all played at once, so nobody sits through a bye unless that is all they have.
        sits_out = event.plan.pace is Pace.LIVE or not self._seats[entrant.number]
        if sits_out and event.phase is Phase.ROUND and event.progress.rounds[-1].bye == entrant.number:
            return EntrantState.BYE
        return EntrantState.BETWEEN_ROUNDS if has_rounds_to_deal(event) else EntrantState.PLAYED_ALL

    def _why_out(self, entrant: Entrant) -> EntrantState:
        if entrant.presence is Presence.WITHDRAWN:
            return EntrantState.WITHDREW
        if not self._seats[entrant.number]:
            return EntrantState.MISSED_CHECK_IN
        table, seat = self._seats[entrant.number][-1]
        return EntrantState.LEFT_TABLE if table and table.seats[seat].left else EntrantState.STAYED_AWAY
