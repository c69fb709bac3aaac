"""One run of the real bot under a crowd: warming up, measuring, and letting it finish its work."""

import asyncio
import gc
import itertools
import random
import re
import sys
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import SecretStr

from benchmarks.crowd.figures import Stretch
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
MOST_SECONDS_TO_BE_OVER = 600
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

    async def run(
        self,
        parties: list[Party],
        others: Sequence[Activity] = (),
        first: Callable[[Process], Awaitable[None]] | None = None,
        is_over: Callable[[], bool] = lambda: True,
    ) -> Stretch:
        """`first` has the bot to itself, and the `others` go on for as long as the parties play.

        Measuring goes on until whatever they are put through `is_over`. The bot is killed at the end.
        """
        self.discord.on_shown.append(tell := _telling(parties))
        settings = environment_for(self.database_url) | {"PYTHONPATH": str(self.checkout)}
        async with connected(self.discord, self.folder, "bot", "run", **settings) as bot:
            say(f"The bot is process {bot.child.pid}. Opening hands")
            await _open_hands(list(parties))
            # A long collection in this process would be timed as the bot's delay.
            gc.freeze()
            if first:
                await first(bot)
            async with asyncio.TaskGroup() as group:
                playing = play(parties, self.seconds_a_move, itertools.count())
                crowd = [group.create_task(playing), *(group.create_task(go()) for go in others)]
                await asyncio.sleep(self.seconds_a_move)
                say("Measuring")
                stretch = await self._measure(bot, parties, is_over)
                await asyncio.sleep(self.seconds_after_measuring)
                for task in crowd:
                    task.cancel()
            gc.unfreeze()
            await drain(self.discord, self.seconds_of_silence)
            stretch.peak_megabytes, stretch.watched_until = bot.peak_megabytes(), time.monotonic()
        self.discord.on_shown.remove(tell)
        stretch.errors_logged = bot.stderr.count(" ERROR ")
        if stretch.errors_logged:
            say(bot.stderr[bot.stderr.index(" ERROR ") :][:3000])
        return stretch

    async def findings(self, parties: list[Party]) -> Findings:
        findings = Findings()
        async with opened(self.database) as sessions:
            for party in parties:
                await party.witness.testify(sessions, findings)
        return findings

    def stored_moves(self) -> int:
        return int(query(self.database, "SELECT count(*) FROM moves")[0][0])

    async def _measure(self, bot: Process, parties: list[Party], is_over: Callable[[], bool]) -> Stretch:
        discord = self.discord
        goals = {party.witness: len(party.witness.confirmed) + self.least_moves for party in parties}
        stretch = Stretch(time.monotonic())
        moves, cpu_seconds = self.stored_moves(), bot.cpu_seconds()
        discord.on_call.append(stretch.count_call)
        discord.on_shown.append(stretch.count_frame)
        await asyncio.sleep(self.seconds)
        await until(lambda: all(len(witness.confirmed) >= goal for witness, goal in goals.items()))
        with suppress(TimeoutError):
            await until(is_over, MOST_SECONDS_TO_BE_OVER)
        discord.on_call.remove(stretch.count_call)
        discord.on_shown.remove(stretch.count_frame)
        stretch.end, stretch.moves = time.monotonic(), self.stored_moves() - moves
        stretch.cpu_seconds = bot.cpu_seconds() - cpu_seconds
        return stretch


async def play(parties: list[Party], seconds_a_round: float, rounds: Iterable[int]) -> None:
    """Each table keeps a random moment of the round, so presses bunch as unrelated people's do."""
    chance = random.Random(0)
    moments = {party: chance.uniform(0, seconds_a_round) for party in parties}
    start = time.monotonic()
    async with asyncio.TaskGroup() as turns:
        for number in rounds:
            for party in sorted(moments, key=moments.__getitem__):
                await asyncio.sleep(start + number * seconds_a_round + moments[party] - time.monotonic())
                turns.create_task(party.take_turn())


def say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)


def _telling(parties: list[Party]) -> Callable[[Message], None]:
    """Parties may share a channel, so each knows its tables, and its rematches, by the names on them."""
    by_name = {(p.seeded.table.channel_id, name_of(user_id)): p for p in parties for user_id in p.people}
    by_table = {party.seeded.table.id: party for party in parties}
    by_person = {user_id: party for party in parties for user_id in party.people}

    def tell(message: Message) -> None:
        if message.viewer in by_person:
            by_person[message.viewer].witness.see(message)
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


async def drain(discord: Loopback, silence: float) -> None:
    heard = [time.monotonic()]

    def hear(call: Call) -> None:
        heard.append(time.monotonic())

    discord.on_call.append(hear)
    with suppress(TimeoutError):
        await until(lambda: time.monotonic() > heard[-1] + silence, MOST_SECONDS_TO_DRAIN)
    discord.on_call.remove(hear)
