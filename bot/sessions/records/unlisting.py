"""Takes people off a server's leaderboards, and puts them back.

People are found among the stored names, because Discord does not offer someone who has been banned.
"""

from bot.sessions.feature import Part
from bot.storage.records import standings, unlisted
from bot.table import Person
from games.core.errors import Refusal
from games.core.language import _
from games.core.words import folded


class UnclearPerson(Refusal):
    pass


class Unlisting(Part):
    async def suggest(self, server_id: int, typed: str) -> dict[Person, bool]:
        """Those whose names hold what was typed, and whether each is unlisted."""
        everyone = await unlisted.everyone(self._reader, server_id)
        return {person: off for person, off in everyone.items() if folded(typed) in folded(person.name)}

    async def find(self, server_id: int, typed: str) -> Person:
        """By id, mention or name."""
        everyone = await unlisted.everyone(self._reader, server_id)
        by_id = [person for person in everyone if str(person.user_id) == typed.strip("<@!> ")]
        found = by_id or [person for person in everyone if folded(person.name) == folded(typed)]
        if not found:
            raise UnclearPerson(_("Nobody by that name has played here. Pick one of the names offered."))
        if len(found) > 1:
            raise UnclearPerson(_("Several people have that name. Pick one of those offered."))
        return found[0]

    async def set_listed(self, person: Person, listed: bool) -> bool:
        """Says whether anything changed."""
        change = unlisted.remove if listed else unlisted.add
        async with self._database.transaction(person.server_id) as connection:
            await standings.tell_of_a_change(connection, person.server_id)
            return await change(connection, person.server_id, person.user_id)
