"""Opening, filling and starting lobbies."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace

from bot.sessions import refusals
from bot.sessions.feature import Core, Part
from bot.sessions.lobbies import readiness, seating
from bot.sessions.lobbies.starting import Starting, is_complete
from bot.sessions.tables import limits, turns
from bot.storage import servers
from bot.storage.engine.database import Database
from bot.storage.finding import directory
from bot.storage.people import preferences
from bot.storage.records import results
from bot.storage.servers import HouseRules
from bot.table import Closure, Person, Player, Status, Table, TurnClock
from games.computer.levels import Level
from games.core.box import AnyBox
from games.core.game import Seat
from games.core.language import _


@dataclass(frozen=True, slots=True)
class Place:
    """A channel, or a thread and the channel that it is in."""

    channel_id: int
    parent_id: int | None = None


@dataclass(frozen=True, slots=True)
class Wishes:
    """What `/play` may ask for beyond the game."""

    options: Mapping[str, str] = field(default_factory=dict)
    clock: TurnClock | None = None
    stake: str = ""
    computer: Level | None = None
    opponent: Person | None = None


class Lobbies(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._starting = Starting(core)

    async def open(self, host: Person, place: Place, box: AnyBox, wishes: Wishes) -> Table:
        """Against a computer alone, the table starts at once."""
        house = await house_rules_allowing(self._database, host, place)
        players = (replace(await self._player(host, box), host=True),)
        table = Table(
            0, host.server_id, place.channel_id, box, box.options(), wishes.clock or house.clock, players
        )
        table = seating.with_options(replace(table, fits_its_size=True), wishes.options)
        table = replace(table, stake=_stake(wishes.stake, house))
        if guest := wishes.opponent:
            await self._check_opponent(host, guest, box, wishes)
            table = seating.add(table, Player(guest.user_id, guest.name, invited=True))
            table = replace(table, reserved=True, invitation_only=True)
        if wishes.computer:
            table = seating.add(table, Player(level=wishes.computer))
        return await self._starting.create(table)

    async def join(self, table_id: int, person: Person, terms: str = "") -> Table:
        """Takes a seat, or says that its holder is ready. The table starts if it waited only for that.

        `terms` are those that the person was shown, if they may not be the lobby's own.
        """
        async with self._tables.locked(table_id, person.server_id) as table:
            seating.check_open(table, person.user_id)
            now, outdated = self._uptime.now_at(table), terms not in ("", table.fingerprint)
            if person.user_id in table.present:
                seat = seating.check_seated(table, person.user_id)
                if readiness.is_ready(table, table.players[seat], now):
                    raise refusals.AlreadySeated
                if outdated:
                    raise refusals.TermsChanged
                joined, awaited = readiness.agree(table, seat, now), table.players[seat].asked
            else:
                player = replace(await self._player(person, table.box), agreed_at=None if outdated else now)
                joined, awaited = seating.add(table, player), table.reserved
            if awaited and is_complete(joined):
                return await self._starting.start_if_ready(table, joined, person.user_id)
            return await self._tables.save(table, joined)

    async def switch(self, own_id: int, table_id: int, person: Person, terms: str) -> Table:
        """Trades a lobby where the person waits alone for another. If that refuses them, they stay."""
        own = await self._tables.get(own_id, person.server_id)
        if own.status is Status.LOBBY and own.present > {person.user_id}:
            raise refusals.NoLongerAlone
        try:
            table = await self.join(table_id, person, terms)
        except refusals.TooManyTables:
            # Their own lobby is what took them to the limit.
            await self._give_up(own_id, person)
            return await self.join(table_id, person, terms)
        await self._give_up(own_id, person)
        return table

    async def _give_up(self, table_id: int, person: Person) -> None:
        async with self._tables.locked(table_id, person.server_id) as table:
            if table.status is Status.LOBBY and person.user_id in table.present:
                rest = seating.leave(table, person.user_id)
                await self._starting.save_without(
                    table, rest if rest.live else replace(rest, closure=Closure.MERGED)
                )

    async def give_up_those_where_alone(self, person: Person, joined: Table) -> bool:
        """For someone who has found company in another lobby. Says whether there were any."""
        listings = await directory.live(self._reader, person.server_id, user_id=person.user_id)
        lobbies = [each for each in listings if each.status is Status.LOBBY and each.id != joined.id]
        given_up = False
        for listing in lobbies:
            with suppress(refusals.DamagedTable):
                if len((await self._tables.get(listing.id)).people) == 1:
                    await self._give_up(listing.id, person)
                    given_up = True
        return given_up

    async def decline(self, table_id: int, person: Person) -> Table:
        async with self._tables.locked(table_id, person.server_id) as table:
            seating.check_open(table, person.user_id)
            if person.user_id in table.present:
                raise refusals.AlreadyAccepted
            if table.seat_of(person.user_id) is None:
                raise refusals.NotInvited
            return await self._starting.save_without(table, seating.leave(table, person.user_id))

    async def leave(self, table_id: int, person: Person) -> Table:
        async with self._tables.locked(table_id, person.server_id) as table:
            return await self._starting.save_without(table, seating.leave(table, person.user_id))

    async def start(self, table_id: int, host: Person, *, without_asked: bool = False) -> Table:
        """Deals, unless someone must first be asked whether they are ready."""
        async with self._hosting(table_id, host) as (before, table):
            return await self._starting.start_if_ready(
                before, seating.without_the_awaited(table, asked_too=without_asked)
            )

    async def open_to_all(self, table_id: int, host: Person) -> Table:
        return await self._as_host(
            table_id, host, lambda table: replace(table, reserved=False, invitation_only=False)
        )

    async def add_computer(self, table_id: int, host: Person) -> Table:
        return await self._as_host(
            table_id, host, lambda table: seating.add(table, Player(level=Level.NORMAL))
        )

    async def set_computer(self, table_id: int, host: Person, seat: Seat, level: Level | None) -> Table:
        return await self._as_host(table_id, host, lambda table: seating.set_computer(table, seat, level))

    async def remove_person(self, table_id: int, host: Person, user_id: int) -> Table:
        async with self._hosting(table_id, host) as (before, table):
            return await self._starting.save_without(before, seating.expel(table, user_id))

    async def set_game(self, table_id: int, host: Person, box: AnyBox) -> Table:
        async with self._hosting(table_id, host) as (before, table):
            if box is table.box:
                return await self._tables.save(before, table)
            changed = await self._with_game(table, box)
            return await self._tables.save(before, readiness.withdraw_guests(changed))

    async def set_options(self, table_id: int, host: Person, typed: Mapping[str, str]) -> Table:
        return await self._as_host(table_id, host, lambda table: seating.with_options(table, typed))

    async def set_clock(self, table_id: int, host: Person, clock: TurnClock) -> Table:
        return await self._as_host(table_id, host, lambda table: replace(table, clock=clock))

    async def set_friendly(self, table_id: int, host: Person, friendly: bool) -> Table:
        return await self._as_host(table_id, host, lambda table: replace(table, rated=not friendly))

    async def set_stake(self, table_id: int, host: Person, typed: str) -> Table:
        house = await servers.house_rules(self._reader, host.server_id)
        return await self._as_host(table_id, host, lambda table: replace(table, stake=_stake(typed, house)))

    async def move_to(self, table_id: int, channel_id: int) -> Table:
        async with self._tables.locked(table_id) as table:
            return await self._tables.save(table, replace(table, channel_id=channel_id))

    async def own_table_beside(self, table: Table, user_id: int) -> Table:
        """The person's table from the same lobby as this one, or else this one."""
        if table.seat_of(user_id) is not None:
            return table
        own = await directory.from_the_same_lobby(self._reader, table, user_id)
        return await self._tables.get(own) if own else table

    async def rematch(
        self,
        table_id: int,
        person: Person,
        place: Place,
        box: AnyBox | None = None,
        level: Level | None = None,
    ) -> tuple[Table, bool]:
        """Opens the rematch, perhaps at another game or level, or joins it. Says whether it is new."""
        async with self._tables.locked(table_id, person.server_id) as table:
            seating.check_played(table, person.user_id)
            rematch_id = await directory.rematch(self._reader, table_id)
            if rematch_id is None:
                for seat in (
                    seat for seat in range(len(table.players)) if level and seat not in table.people
                ):
                    table = table.with_player(seat, level=level)
                return await self._open_rematch(table, person, place, box or table.box), True
        rematch = await self.own_table_beside(await self._tables.get(rematch_id), person.user_id)
        if rematch.status is Status.LOBBY:
            if person.user_id in rematch.present and not rematch.asked:
                raise refusals.AlreadyInRematch
            # The button is on the old table, so those are the terms that its presser knows.
            known = table if rematch.stake else replace(table, stake="")
            return await self.join(rematch_id, person, known.fingerprint), False
        if rematch.seat_of(person.user_id) is None:
            raise refusals.RematchUnderWay
        if not rematch.live:
            return await self.rematch(rematch.id, person, place, box, level)
        if person.user_id not in rematch.present:
            raise refusals.HasLeft
        return rematch, False

    async def _open_rematch(self, table: Table, host: Person, place: Place, box: AnyBox) -> Table:
        house, now = await house_rules_allowing(self._database, host, place), self._uptime.now_at(table)
        if now - table.touched > turns.patience(table):
            table = replace(table, absentees=tuple(each for each in table.absentees if not each.waiting))
        lobby = seating.rematch(table, host.user_id, table.stake if house.stakes else "")
        lobby = readiness.agree(lobby, seating.check_seated(lobby, host.user_id), now)
        if box.id != table.box.id:
            lobby = await self._with_game(lobby, box)
        return await self._starting.create(replace(lobby, channel_id=place.channel_id))

    async def _with_game(self, table: Table, box: AnyBox) -> Table:
        for seat, player in table.people.items():
            known = await results.has_played(self._reader, table.server_id, player.user_id or 0, box.id)
            table = table.with_player(seat, newcomer=not known)
        return seating.change_game(table, box)

    @asynccontextmanager
    async def _hosting(self, table_id: int, host: Person) -> AsyncIterator[tuple[Table, Table]]:
        """Gives the lobby as it is stored, and as it is now that its host has shown that they are there."""
        async with self._tables.locked(table_id, host.server_id) as table:
            seating.check_host(table, host.user_id)
            seat = seating.check_seated(table, host.user_id)
            yield table, readiness.agree(table, seat, self._uptime.now_at(table))

    async def _as_host(self, table_id: int, host: Person, change: Callable[[Table], Table]) -> Table:
        async with self._hosting(table_id, host) as (before, table):
            changed = change(table)
            same_seats = replace(changed, players=table.players)
            if (
                changed.fingerprint != table.fingerprint
                or same_seats.options_to_deal != table.options_to_deal
            ):
                changed = readiness.withdraw_guests(changed)
            return await self._tables.save(before, changed)

    async def _check_opponent(self, host: Person, guest: Person, box: AnyBox, wishes: Wishes) -> None:
        if guest.user_id == host.user_id:
            raise refusals.BadOpponent(
                _("You cannot invite yourself. Name someone else, or play a computer.")
            )
        if wishes.computer and box.players[-1] == 2:
            raise refusals.BadOpponent(
                _("{game} has two seats. Choose a computer or an opponent, not both.", game=box.name)
            )
        if not (await preferences.read(self._reader, guest.user_id)).invitations:
            raise refusals.InvitationsOff

    async def _player(self, person: Person, box: AnyBox) -> Player:
        known = await results.has_played(self._reader, person.server_id, person.user_id, box.id)
        return Player(
            person.user_id, person.name, newcomer=not known, agreed_at=self._uptime.of(person.server_id).now()
        )


async def house_rules_allowing(database: Database, person: Person, place: Place) -> HouseRules:
    await limits.check_not_banned(database.reader, person.server_id, person.user_id)
    house = await servers.house_rules(database.reader, person.server_id)
    if house.channels and not {place.channel_id, place.parent_id} & set(house.channels):
        raise refusals.WrongChannel(house.channels)
    return house


def _stake(typed: str, house: HouseRules) -> str:
    stake = seating.tidy_stake(typed)
    if stake and not house.stakes:
        raise refusals.StakesOff
    return stake
