"""A large event starts its first round while quiet tables play on in other servers."""

import asyncio
import random
import time
from dataclasses import dataclass, field

from benchmarks.crowd.figures import Report, service
from benchmarks.crowd.party import Party, Tally
from benchmarks.crowd.process import until
from benchmarks.crowd.seeding import seed_tables
from benchmarks.crowd.trial import Trial
from benchmarks.crowd.witness import table_shown
from benchmarks.loopback.server import Loopback
from benchmarks.loopback.world import Message

ENTRANTS = 100
SECONDS_BETWEEN_JOINS = 0.05


@dataclass(slots=True)
class GameNight:
    """Half of the entrants have dismissed the answer to their Join, and press `My table` when they see it."""

    discord: Loopback
    channel_id: int
    entrants: int
    seconds_to_wait: float
    started_at: float = 0
    dealt_at: dict[int, float] = field(default_factory=dict)
    table_shown_at: dict[int, float] = field(default_factory=dict)

    async def go(self) -> None:
        discord, organiser = self.discord, self.discord.snowflake()
        event = await discord.slash(organiser, self.channel_id, "event create").answer
        assert event is not None
        people = [discord.snowflake() for _ in range(self.entrants)]
        answers = []
        for user_id in people:
            answers.append(discord.press(user_id, event, event.buttons("ch:eventjoin:")[0]).answer)
            await asyncio.sleep(SECONDS_BETWEEN_JOINS)
        dismissed = {answer.id for answer in (await asyncio.gather(*answers))[::2] if answer}
        await asyncio.sleep(self.seconds_to_wait)

        def see(message: Message) -> None:
            if discord.server_of[message.channel_id] != discord.server_of[self.channel_id]:
                return
            if message.viewer and message.id not in dismissed and message.buttons("ch:rulespage:"):
                self.dealt_at.setdefault(message.viewer, time.monotonic())
            elif table_id := table_shown(message):
                self.table_shown_at.setdefault(table_id, time.monotonic())

        discord.on_shown.append(see)
        self.started_at = time.monotonic()
        discord.press(organiser, event, event.buttons("ch:eventstart:")[0])
        await until(lambda: discord.messages[event.id].buttons("ch:eventtable:"))
        for user_id in people[::2]:
            discord.press(user_id, event, discord.messages[event.id].buttons("ch:eventtable:")[0])

    def seconds_until_the_last(self, moments: dict[int, float]) -> float | None:
        return round(max(moments.values()) - self.started_at, 2) if moments else None


async def measure(trial: Trial, tables: int, entrants: int = ENTRANTS) -> Report:
    discord, chance, tally = trial.discord, random.Random(0), Tally()
    seeded = await seed_tables(discord, trial.database, [chance.random() for _ in range(tables)])
    parties = [Party(discord, table, tally, trial.seconds_of_patience) for table in seeded]
    night = GameNight(discord, discord.add_channel(discord.add_server()), entrants, trial.seconds_a_move)
    stretch = await trial.run(parties, [night.go])
    quiet = service(stretch, tally, await trial.findings(parties))
    return {
        "entrants": entrants,
        "entrants_with_a_hand": len(night.dealt_at),
        "seconds_until_the_last_hand": night.seconds_until_the_last(night.dealt_at),
        "event_tables_shown": len(night.table_shown_at),
        "seconds_until_the_last_table": night.seconds_until_the_last(night.table_shown_at),
        **{f"quiet_{name}": figure for name, figure in quiet.items()},
        "rate_limited": stretch.rate_limited,
        "errors_logged": stretch.errors_logged,
    }
