"""Measures the CPU that a bare discord.py handler needs for the calls that the bot was seen to make."""

import asyncio
import pickle
import sys
import time
from pathlib import Path
from typing import NamedTuple

import yarl

from benchmarks.crowd.floor_bot import SCRIPT, Errand
from benchmarks.crowd.process import connected, until
from benchmarks.loopback.server import Loopback
from benchmarks.loopback.world import EPHEMERAL, Call, Message, Route
from games.core.picture import Picture

MOST_PRESSES = 1500
MOST_PRESSES_A_SECOND = 150
PRESSES_TO_WARM_UP = 20


class Sample(NamedTuple):
    """Every call in a stretch of the run, and the moves that were stored in it."""

    calls: list[Call]
    moves: int
    seconds: float


class _Press(NamedTuple):
    pressed: Message | None
    errands: list[Errand]


async def floor_cpu_ms_per_move(
    discord: Loopback, folder: Path, sample: Sample, pictures: list[Picture], encoder: str
) -> float | None:
    """Presses come at the pace of the sample, because CPU time for the same work depends on the pace.

    There is no floor for a pace that a bare handler might not keep up either.
    """
    presses = _by_press(sample.calls)
    if not presses or not sample.moves or len(presses) > MOST_PRESSES_A_SECOND * sample.seconds:
        return None
    moves_a_press = sample.moves / len(presses)
    interval = sample.seconds / len(presses)
    presses = presses[:MOST_PRESSES]
    script = [
        (int((number + 1) * moves_a_press) - int(number * moves_a_press), press.errands)
        for number, press in enumerate(presses)
    ]
    (folder / SCRIPT).write_bytes(pickle.dumps((yarl.URL(discord.gateway.url), script, pictures)))
    # The floor has no pacer, and is not to be charged for retries.
    discord.conditions.requests_a_second = discord.conditions.channel_requests = sys.maxsize
    discord.conditions.seconds_to_acknowledge = sys.maxsize
    async with connected(discord, folder, "benchmarks.crowd.floor_bot", encoder) as floor:
        await _replay(discord, presses[:PRESSES_TO_WARM_UP], 0)
        before = floor.cpu_seconds()
        await _replay(discord, presses, interval)
        return 1000 * (floor.cpu_seconds() - before) / (moves_a_press * len(presses))


def _by_press(calls: list[Call]) -> list[_Press]:
    """Each call goes with the acknowledgement before it. Only the totals matter."""
    presses: list[_Press] = []
    for call in calls:
        if call.route is Route.CALLBACK:
            presses.append(_Press(call.pressed, []))
        if presses and call.route is not Route.OTHER:
            body = call.json or {}
            components = (body.get("data") or body).get("components", [])
            errand = Errand(call.route.name, body.get("type"), call.path, components, call.uploads)
            presses[-1].errands.append(errand)
    return presses


async def _replay(discord: Loopback, presses: list[_Press], interval: float) -> None:
    made: list[Route] = []
    discord.on_call[:] = [lambda call: made.append(call.route)]
    anywhere, start = next(iter(discord.server_of)), time.monotonic()
    for number, press in enumerate(presses):
        await asyncio.sleep(start + number * interval - time.monotonic())
        hand = discord.show(press.pressed or Message(discord.snowflake(), anywhere, 1, EPHEMERAL))
        discord.press(hand.viewer or 1, hand, str(number))
    await until(lambda: len(made) >= sum(len(press.errands) for press in presses))
    await asyncio.sleep(2 * discord.conditions.latency)
