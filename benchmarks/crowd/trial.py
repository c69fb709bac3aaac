"""One run of the real bot under a crowd: warming up, measuring, and letting it finish its work."""

import asyncio
import gc
import random
import re
import sys
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import SecretStr

from benchmarks.crowd.figures import Stretch
from benchmarks.crowd.floor import Sample
from benchmarks.crowd.party import Party, Unanswered
from benchmarks.crowd.process import DATABASE, ROOT, Process, connected, until
from benchmarks.crowd.seeding import opened
from benchmarks.crowd.witness import Findings, table_shown
from benchmarks.databases import Store, environment_for, query
from benchmarks.loopback.payloads import name_of
from benchmarks.loopback.server import Loopback
from benchmarks.loopback.world import Call, Message

MOST_SECONDS_TO_DRAIN = 45
MOST_SECONDS_TO_OPEN_HANDS = 600
SECONDS_SAMPLED_FOR_THE_FLOOR = 20
HANDS_OPENED_AT_ONCE = 16

Activity = Callable[[], Coroutine[None, None, None]]


@dataclass(frozen=True, slots=True)
class Trial:
    """`checkout` holds the bot to run. The crowd plays for one `seconds_a_move` before it is measured.

    Measuring lasts for `seconds`, and then until each table has made its `least_moves`.
    """

    discord: Loopback
    folder: Path
    seconds: float
    checkout: Path = ROOT
    seconds_a_move: float = 10
    seconds_of_patience: float = 9
    seconds_after_measuring: float = 3
    least_moves: int = 0
    database_url: SecretStr | None = None
    seconds_of_silence: float = 3

    @property
    def database(self) -> Store:
        return self.database_url or self.folder / DATABASE

    async def run(self, parties: list[Party], others: Sequence[Activity] = ()) -> tuple[Stretch, Sample]:
        """The `others` go on for as long as the parties play. The bot is killed at the end."""
        self.discord.on_shown.append(tell := _telling(parties))
        settings = environment_for(self.database_url) | {"PYTHONPATH": str(self.checkout)}
        async with connected(self.discord, self.folder, "bot", "run", **settings) as bot:
            say(f"The bot is process {bot.child.pid}. Opening hands")
            await _open_hands(list(parties))
            # A long collection in this process would be timed as the bot's delay.
            gc.freeze()
            async with asyncio.TaskGroup() as group:
                crowd = [group.create_task(self._play(parties)), *(group.create_task(go()) for go in others)]
                await asyncio.sleep(self.seconds_a_move)
                say("Measuring")
                stretch, sample = await self._measure(bot, parties)
                await asyncio.sleep(self.seconds_after_measuring)
                for task in crowd:
                    task.cancel()
            gc.unfreeze()
            await _drain(self.discord, self.seconds_of_silence)
            stretch.peak_megabytes, stretch.watched_until = bot.peak_megabytes(), time.monotonic()
        self.discord.on_shown.remove(tell)
        stretch.errors_logged = bot.stderr.count(" ERROR ")
        if stretch.errors_logged:
            say(bot.stderr[bot.stderr.index(" ERROR ") :][:3000])
        return stretch, sample

    async def findings(self, parties: list[Party]) -> Findings:
        findings = Findings()
        async with opened(self.database) as sessions:
            for party in parties:
                await party.witness.testify(sessions, findings)
        return findings

    async def _measure(self, bot: Process, parties: list[Party]) -> tuple[Stretch, Sample]:
        discord, database, seconds = self.discord, self.database, self.seconds
        goals = {party.witness: len(party.witness.confirmed) + self.least_moves for party in parties}
        stretch, calls = Stretch(time.monotonic()), list[Call]()
        moves, cpu_seconds = _stored_moves(database), bot.cpu_seconds()
        discord.on_call += [stretch.count_call, calls.append]
        discord.on_shown.append(stretch.count_frame)
        await asyncio.sleep(min(seconds, SECONDS_SAMPLED_FOR_THE_FLOOR))
        discord.on_call.remove(calls.append)
        sample = Sample(calls, _stored_moves(database) - moves, time.monotonic() - stretch.start)
        await asyncio.sleep(stretch.start + seconds - time.monotonic())
        await until(lambda: all(len(witness.confirmed) >= goal for witness, goal in goals.items()))
        discord.on_call.remove(stretch.count_call)
        discord.on_shown.remove(stretch.count_frame)
        stretch.end, stretch.moves = time.monotonic(), _stored_moves(database) - moves
        stretch.cpu_seconds = bot.cpu_seconds() - cpu_seconds
        return stretch, sample

    async def _play(self, parties: list[Party]) -> None:
        """Each table keeps a random moment of the round, so presses bunch as unrelated people's do."""
        chance = random.Random(0)
        moments = {party: chance.uniform(0, self.seconds_a_move) for party in parties}
        start = time.monotonic()
        async with asyncio.TaskGroup() as turns:
            while True:
                for party in sorted(moments, key=moments.__getitem__):
                    await asyncio.sleep(start + moments[party] - time.monotonic())
                    turns.create_task(party.take_turn())
                start += self.seconds_a_move


def say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)


def _telling(parties: list[Party]) -> Callable[[Message], None]:
    """Parties may share a channel, so each knows its tables, and its rematches, by the names on them."""
    by_name = {(p.seeded.table.channel_id, name_of(user_id)): p for p in parties for user_id in p.people}
    by_table = {party.seeded.table.id: party for party in parties}

    def tell(message: Message) -> None:
        table_id = table_shown(message)
        if table_id is None:
            return
        names = ((message.channel_id, word) for word in re.findall(r"\w+", message.text))
        party = by_table.get(table_id) or next((by_name[name] for name in names if name in by_name), None)
        if party:
            by_table[table_id] = party
            party.witness.see(message)

    return tell


async def _open_hands(parties: list[Party]) -> None:
    async def open_some() -> None:
        while parties:
            with suppress(Unanswered):
                await parties.pop().open_hands()

    async with asyncio.timeout(MOST_SECONDS_TO_OPEN_HANDS):
        await asyncio.gather(*(open_some() for _ in range(HANDS_OPENED_AT_ONCE)))


async def _drain(discord: Loopback, silence: float) -> None:
    heard = [time.monotonic()]
    discord.on_call.append(lambda call: heard.append(time.monotonic()))
    with suppress(TimeoutError):
        await until(lambda: time.monotonic() > heard[-1] + silence, MOST_SECONDS_TO_DRAIN)


def _stored_moves(database: Store) -> int:
    return int(query(database, "SELECT count(*) FROM moves")[0][0])
