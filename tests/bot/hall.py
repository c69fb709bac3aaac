"""The session manager on a clock that tests move."""

from bot.sessions.lobbies import Place, Wishes
from bot.sessions.manager import Sessions
from bot.storage.engine.database import rows
from bot.table import Person
from games.registry import find_game
from tests.fake_clock import FakeClock

SERVER, CHANNEL = 1, Place(10)
ANN, BOB, CY, DEE = (Person(SERVER, 101 + n, name) for n, name in enumerate(["Ann", "Bob", "Cy", "Dee"]))


class Hall:
    def __init__(self, settings):
        self.settings = settings
        self.clock = FakeClock()
        self.announced = []

    async def open(self):
        self.sessions = await Sessions.open(self.settings, self.clock)
        self.lobbies, self.play, self.records = (
            self.sessions.lobbies,
            self.sessions.play,
            self.sessions.records,
        )
        self.sessions.tables.listeners.append(self.announced.append)
        await self.sessions.start()

    async def restart(self, downtime=0):
        await self.sessions.close()
        self.clock.time += downtime
        await self.open()

    async def crash(self, downtime=0):
        """Nothing more is written."""
        await self.sessions.wind_down()
        await self.sessions.database.close()
        self.clock.time += downtime
        await self.open()

    async def wait(self, seconds=0):
        until = self.clock.time + seconds
        while True:
            await self.settle()
            if not self.clock.ring_next(until):
                break
        self.clock.time = until

    async def settle(self):
        sessions = self.sessions
        every = (
            *(sessions.attending, sessions.timers.ringing, sessions.events.advancing),
            *(sessions.privacy.scrubbing, sessions.tables.disk_probe, sessions.daily.par.working),
        )
        while busy := [jobs for jobs in every if jobs._running]:
            await busy[0].finish()

    async def get(self, table_id):
        return await self.sessions.tables.get(table_id)

    async def lobby(self, host, *guests, game="tally", place=CHANNEL, **wishes):
        table = await self.lobbies.open(host, place, find_game(game), Wishes(**wishes))
        for guest in guests:
            await self.lobbies.join(table.id, guest)
        return table.id

    async def start(self, host, *guests, computers=0, **wishes):
        table_id = await self.lobby(host, *guests, **wishes)
        for _ in range(computers):
            await self.lobbies.add_computer(table_id, host)
        if not (await self.get(table_id)).playthrough:
            await self.lobbies.start(table_id, host)
        await self.wait()
        return table_id

    async def on_turn(self, table_id):
        table = await self.get(table_id)
        return person_at(table, table.awaited[0])

    async def move(self, table_id, code=None):
        """By whoever is awaited. Without a code it is their first legal move."""
        table = await self.get(table_id)
        seat = table.awaited[0]
        path = tuple((code or next(iter(table.play.legal(seat)))).split("."))
        await self.play.step(table_id, person_at(table, seat), table.decision(seat), path)
        await self.wait()

    async def turns(self, table_id, count=1, digits=None):
        """Whole turns of Tally, in which each person names their digit."""
        for _ in range(count):
            await self.move(table_id, str((digits or {}).get(await self.on_turn(table_id), 0)))
            await self.move(table_id)

    async def finish(self, table_id, digits=None):
        while (await self.get(table_id)).live:
            await (self.turns(table_id, 1, digits) if digits else self.move(table_id))
        return await self.get(table_id)

    async def played(self, digits, **wishes):
        """A finished table of Tally, where each person scores six times their digit."""
        return await self.finish(await self.start(*digits, **wishes), digits)

    async def query(self, sql):
        return [tuple(row) for row in await rows(self.sessions.database.reader, sql)]


def person_at(table, seat):
    return Person(table.server_id, table.players[seat].user_id, table.players[seat].name)


def result_of(table, person):
    return table.results[table.seat_of(person.user_id)]


def player_of(table, person):
    return table.players[table.seat_of(person.user_id)]
