"""Times the bot in turns with a bare discord.py handler, which repeats the calls of the bot's last turn."""

import asyncio
import pickle
import sys
import time
from typing import NamedTuple

import yarl

from benchmarks.crowd.figures import Report, ratio
from benchmarks.crowd.floor_bot import SETUP, Errand, script_of
from benchmarks.crowd.party import Party
from benchmarks.crowd.process import Process, connected, until
from benchmarks.crowd.trial import Trial, drain, play, say
from benchmarks.loopback.server import Loopback
from benchmarks.loopback.world import EPHEMERAL, Call, Conditions, Message, Route
from bot.runtime.spare_time import LONGEST_REST

TURNS_A_ROUND = 4
PICTURES = 50
# Longer than a waiting hand rests, or the floor would be spared its edit.
SECONDS_OF_SILENCE = 2 * LONGEST_REST


class _Press(NamedTuple):
    pressed: Message | None
    errands: list[Errand]


async def cpu_against_the_floor(trial: Trial, parties: list[Party], bot: Process) -> Report:
    """The first round warms both up. Those after it give the bot `trial.seconds` of play."""
    say("Timing the bot and the floor in turns")
    # The floor has no pacer, and is not to be charged for retries.
    unlimited = Conditions(trial.discord.conditions.latency, sys.maxsize, sys.maxsize, sys.maxsize)
    pictures = [party.seeded.table.play.scene(None).picture for party in parties[:PICTURES]]
    async with Loopback(unlimited) as twin:
        twin.share_servers_with(trial.discord)
        (trial.folder / SETUP).write_bytes(pickle.dumps((yarl.URL(twin.gateway.url), pictures)))
        async with connected(twin, trial.folder, "benchmarks.crowd.floor_bot") as floor:
            await _round(trial, parties, twin)
            moves, bots, floors = trial.stored_moves(), bot.cpu_seconds(), floor.cpu_seconds()
            for _ in range(max(1, round(trial.seconds / trial.seconds_a_move))):
                await _round(trial, parties, twin)
            moves = trial.stored_moves() - moves
            bots, floors = bot.cpu_seconds() - bots, floor.cpu_seconds() - floors
    return {
        "cpu_ms_per_move": ratio(1000 * bots, moves),
        "floor_cpu_ms_per_move": ratio(1000 * floors, moves),
        "times_the_floor": ratio(bots, floors),
    }


async def _round(trial: Trial, parties: list[Party], twin: Loopback) -> None:
    """Every table makes a move. Both keep the crowd's pace, because CPU for the same work depends on it."""
    seconds = trial.seconds_a_move / TURNS_A_ROUND
    for turn in range(TURNS_A_ROUND):
        calls, moves = list[Call](), trial.stored_moves()
        trial.discord.on_call.append(calls.append)
        await play(parties[turn::TURNS_A_ROUND], seconds, rounds=range(1))
        await drain(trial.discord, SECONDS_OF_SILENCE)
        trial.discord.on_call.remove(calls.append)
        twin.messages |= trial.discord.messages
        await _repeat(trial, twin, _by_press(calls), trial.stored_moves() - moves, seconds)


def _by_press(calls: list[Call]) -> list[_Press]:
    """Each call goes with the acknowledgement before it. Only the totals matter."""
    presses: list[_Press] = []
    for call in calls:
        if call.route is Route.CALLBACK:
            presses.append(_Press(call.pressed, []))
        if presses and call.route not in (Route.THREAD, Route.OTHER):
            body = call.json or {}
            components = (body.get("data") or body).get("components", [])
            errand = Errand(call.route.name, body.get("type"), call.path, components, call.uploads)
            presses[-1].errands.append(errand)
    return presses


async def _repeat(trial: Trial, twin: Loopback, presses: list[_Press], moves: int, seconds: float) -> None:
    script = [
        ((number + 1) * moves // len(presses) - number * moves // len(presses), press.errands)
        for number, press in enumerate(presses)
    ]
    turn = str(twin.snowflake())
    (trial.folder / script_of(turn)).write_bytes(pickle.dumps(script))
    made: list[Call] = []
    twin.on_call[:] = [made.append]
    anywhere, start = next(iter(twin.server_of)), time.monotonic()
    for number, press in enumerate(presses):
        await asyncio.sleep(start + seconds * number / len(presses) - time.monotonic())
        hand = twin.show(press.pressed or Message(twin.snowflake(), anywhere, 1, EPHEMERAL))
        twin.press(hand.viewer or 1, hand, f"{turn}:{number}")
    await until(lambda: len(made) >= sum(len(press.errands) for press in presses))
    await asyncio.sleep(2 * twin.conditions.latency)
