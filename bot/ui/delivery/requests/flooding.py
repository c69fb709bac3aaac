"""Limits on what one person can make the bot post in public."""

from bot.runtime.allowance import Allowance
from bot.runtime.clock import Clock
from bot.table import Person, Table
from bot.ui.screen import timestamp
from games.core.errors import Refusal
from games.core.language import _


class PostingTooOften(Refusal):
    def __init__(self, next_free: float) -> None:
        super().__init__(
            _("You have had me post a lot just now. You can again {when}.", when=timestamp(next_free + 1))
        )


class PublicPosts:
    def __init__(self, clock: Clock) -> None:
        self._by_person = Allowance(clock.now, at_once=12, seconds=20)
        self._shares = Allowance(clock.now, at_once=3, seconds=60)
        self._by_players = Allowance(clock.now, at_once=2, seconds=30)
        self._by_spectators = Allowance(clock.now, at_once=1, seconds=60)

    def admit(self, person: Person) -> None:
        """For anything that leaves a message in the channel."""
        self.check(person)
        self.count(person)

    def check(self, person: Person) -> None:
        """With `count`, for a request that may yet be refused for another reason."""
        if next_free := self._by_person.next_free((person.server_id, person.user_id)):
            raise PostingTooOften(next_free)

    def count(self, person: Person) -> None:
        self._by_person.spend((person.server_id, person.user_id))

    def admit_share(self, person: Person) -> None:
        key = person.server_id, person.user_id
        if next_free := self._shares.next_free(key):
            raise PostingTooOften(next_free)
        self.admit(person)
        self._shares.spend(key)

    def admit_moving(self, table: Table, person: Person) -> bool:
        """Says False if the table was moved down only just now. Spectators have an allowance apart."""
        allowance = self._by_players if person.user_id in table.present else self._by_spectators
        if allowance.next_free(table.id):
            return False
        self.admit(person)
        allowance.spend(table.id)
        return True
