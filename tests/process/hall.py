"""The real bot, a loopback Discord and a folder, as the process tests use them."""

import asyncio
import shutil
from contextlib import asynccontextmanager

from benchmarks.crowd.party import MOVE, Party, Tally
from benchmarks.crowd.process import DATABASE, PATIENCE, connected, launched, until
from benchmarks.crowd.seeding import opened, seed_tables
from benchmarks.databases import environment_for


class Hall:
    def __init__(self, discord, folder, database_url=None):
        self.discord = discord
        self.folder = folder
        self.database_url = database_url
        self.database = database_url or folder / DATABASE
        self.calls = []
        self.parties = {}
        discord.on_call.append(self.calls.append)
        discord.on_shown.append(self._tell_the_party)

    async def seat(self, *stages, seats=2):
        seeded = await seed_tables(self.discord, self.database, stages, seats)
        parties = [Party(self.discord, table, Tally(), PATIENCE) for table in seeded]
        self.parties |= {party.seeded.table.channel_id: party for party in parties}
        return parties

    @asynccontextmanager
    async def running(self, **settings):
        settings = environment_for(self.database_url) | settings
        async with connected(self.discord, self.folder, "bot", "run", **settings) as bot:
            yield bot
        assert " ERROR " not in bot.stderr and "Traceback" not in bot.stderr, bot.stderr

    async def command(self, *arguments, **settings):
        settings = environment_for(self.database_url) | settings
        async with launched(self.discord, self.folder, "bot", *arguments, **settings) as process:
            return await process.exit_code(), process.stdout, process.stderr

    @asynccontextmanager
    async def stored(self):
        """Opens a copy, so that recovering the real files after a crash is left to the bot."""
        self.copy = self.database_url or self._copy_the_file()
        async with opened(self.copy) as sessions:
            yield sessions

    def _copy_the_file(self):
        copy = self.folder / "copy"
        shutil.rmtree(copy, ignore_errors=True)
        copy.mkdir()
        for name in (DATABASE, f"{DATABASE}-wal"):
            if (self.folder / name).exists():
                shutil.copy(self.folder / name, copy)
        return copy / DATABASE

    def _tell_the_party(self, message):
        if party := self.parties.get(message.channel_id):
            party.witness.see(message)


async def answer(interaction):
    return await asyncio.wait_for(asyncio.shield(interaction.answer), PATIENCE)


async def mover(party):
    await party.open_hands()
    await until(lambda: party.offered(MOVE))
    return party.offered(MOVE)[0][0]


async def make_a_move(party):
    assert await party.move(await mover(party))
