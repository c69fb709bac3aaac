"""People who do one costly thing over and over, at a steady pace, without waiting for an answer."""

import asyncio
import itertools
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from benchmarks.crowd.seeding import Seeded
from benchmarks.loopback.server import Loopback
from benchmarks.loopback.world import EPHEMERAL, Interaction, Message
from bot.settings import Settings
from bot.ui.ids import Action, press_id
from bot.ui.screens.playing.hand import ACCEPTED

TABLE_COMMANDS_A_SECOND = 9
REPLAY_STEPS_A_SECOND = 4
HINTS_A_SECOND = Settings.model_fields["presses_per_second"].default


@dataclass(slots=True)
class Pest:
    """`act` is told how many times it has been called before."""

    act: Callable[[int], Interaction]
    times_a_second: float
    sent: list[Interaction] = field(default_factory=list)

    async def go(self) -> None:
        start = time.monotonic()
        for number in itertools.count():
            await asyncio.sleep(start + number / self.times_a_second - time.monotonic())
            self.sent.append(self.act(number))

    def answers(self) -> list[Message]:
        answers = (each.answer.result() for each in self.sent if each.answer.done())
        return [answer for answer in answers if answer]


def flooder(discord: Loopback, channel_id: int) -> Pest:
    """Someone with no seat, who repeats /table."""
    user_id = discord.snowflake()
    return Pest(lambda _: discord.slash(user_id, channel_id, "table"), TABLE_COMMANDS_A_SECOND)


def spectator(discord: Loopback, finished: Seeded) -> Pest:
    """Steps back from the end of a replay, where each position has the most moves behind it."""
    table, user_id = finished.table, discord.snowflake()
    replay, last = _private_message(discord, table.channel_id, user_id), len(table.play.moves)

    def step(number: int) -> Interaction:
        button = press_id(Action.REPLAY_STEP, table.id, last - number % last)
        return discord.press(user_id, discord.messages[replay.id], button)

    return Pest(step, REPLAY_STEPS_A_SECOND)


def hint_seeker(discord: Loopback, against_a_computer: Seeded) -> Pest:
    """Presses Hint as often as the bot lets one person press anything, and never moves."""
    table = against_a_computer.table
    (user_id,) = table.present
    hand = _private_message(discord, table.channel_id, user_id)
    button = press_id(Action.HINT, table.id, table.play.decision(0), ACCEPTED)
    return Pest(lambda _: discord.press(user_id, discord.messages[hand.id], button), HINTS_A_SECOND)


def _private_message(discord: Loopback, channel_id: int, user_id: int) -> Message:
    return discord.show(Message(discord.snowflake(), channel_id, user_id, EPHEMERAL))
