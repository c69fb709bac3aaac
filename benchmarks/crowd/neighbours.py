"""Quiet tables that share the bot with the worst neighbours that we know of, each in another server."""

import asyncio
import random
import time
from collections import Counter
from dataclasses import dataclass

from benchmarks.crowd import pests
from benchmarks.crowd.figures import Report, Stretch, costs, service
from benchmarks.crowd.league import League
from benchmarks.crowd.long_table import longest_table
from benchmarks.crowd.midnight import Midnight
from benchmarks.crowd.party import Party, Tally
from benchmarks.crowd.process import Process
from benchmarks.crowd.seeding import Seeded, dealt, opened, seed_channels, seed_table, seed_tables
from benchmarks.crowd.trial import Activity, Trial, say
from benchmarks.crowd.witness import table_shown
from benchmarks.loopback.world import World
from bot.sessions.manager import Sessions
from games.computer.levels import Level
from games.registry import find_game

SPARE_TABLES = 2
# Midnight comes, and the event starts, this long after measuring begins.
SECONDS_BEFORE_THE_WORST = 1
HINT = "💡"


@dataclass(frozen=True, slots=True)
class Sizes:
    """`seconds_to_midnight` must allow for starting the bot, opening the hands and warming up."""

    busy_channels: int = 4
    tables_in_a_busy_channel: int = 25
    turns_in_the_replay: int = 200
    servers_at_midnight: int = 3000
    seconds_to_midnight: float = 45


@dataclass(frozen=True, slots=True)
class Neighbours:
    busy: list[Seeded]
    flooded: Seeded
    replayed: Seeded
    spare: list[Seeded]
    hard: Seeded


async def measure(trial: Trial, tables: int, sizes: Sizes | None = None) -> Report:
    discord, chance = trial.discord, random.Random(0)
    sizes = sizes or Sizes()
    league, midnight = League(discord), Midnight(discord, sizes.servers_at_midnight)
    seeded = await seed_tables(discord, trial.database, [chance.random() for _ in range(tables)])
    async with opened(trial.database) as sessions:
        neighbours = await _seed(discord, sessions, sizes, chance)
        await midnight.seed(sessions.database, sizes.seconds_to_midnight)

    def seat(tally: Tally, *tables: Seeded) -> list[Party]:
        return [Party(discord, table, tally, trial.seconds_of_patience) for table in tables]

    quiet = seat(quiet_tally := Tally(), *seeded)
    busy = seat(busy_tally := Tally(), *neighbours.busy)
    flooded, hard = seat(Tally(), neighbours.flooded, neighbours.hard)
    flooder = pests.flooder(discord, neighbours.flooded.table.channel_id)
    spectator = pests.spectator(discord, neighbours.replayed)
    seekers = [pests.hint_seeker(discord, table) for table in neighbours.spare]

    async def get_ready(bot: Process) -> None:
        await league.set_up()
        await asyncio.sleep(midnight.at - SECONDS_BEFORE_THE_WORST - trial.seconds_a_move - time.monotonic())

    others: list[Activity] = [pest.go for pest in (flooder, spectator, *seekers)]
    others.append(lambda: league.go(trial.seconds_a_move + SECONDS_BEFORE_THE_WORST))
    stretch = await trial.run([*quiet, *busy, flooded, hard], others, get_ready, midnight.is_over)
    say("Checking the database")
    return {
        **_named("quiet", service(stretch, quiet_tally, await trial.findings(quiet))),
        "busy_tables": len(busy),
        "busy_tables_never_redrawn": sum(not _was_redrawn(party, stretch) for party in busy),
        **_named("busy", service(stretch, busy_tally, await trial.findings(busy))),
        "flood_commands": len(flooder.sent),
        "flood_copies_left": _spare_copies(discord, neighbours.flooded),
        "replay_moves": len(neighbours.replayed.table.play.moves),
        "replay_presses": len(spectator.sent),
        "replay_steps_shown": sum(bool(shown.buttons("ch:replaystep:")) for shown in spectator.answers()),
        "hint_presses": sum(len(seeker.sent) for seeker in seekers),
        "hints_given": sum(HINT in hand.text for seeker in seekers for hand in seeker.answers()),
        **await _moves_of_hard(trial, hard),
        **league.report(trial.database),
        **midnight.report(stretch),
        **costs(stretch),
    }


async def _seed(world: World, sessions: Sessions, sizes: Sizes, chance: random.Random) -> Neighbours:
    def channel() -> int:
        return world.add_channel(world.add_server())

    async def against(level: Level) -> Seeded:
        box = find_game("sword-shield")
        deal = dealt(box, box.options(), chance, level)
        return await seed_table(world, sessions, channel(), deal, deal)

    places = [channel() for _ in range(sizes.busy_channels)] * sizes.tables_in_a_busy_channel
    busy = await seed_channels(world, sessions, places, [chance.random() for _ in places])
    (flooded,) = await seed_channels(world, sessions, [channel()], [0])
    replayed = await seed_table(world, sessions, channel(), *longest_table(sizes.turns_in_the_replay))
    spare = [await against(Level.EASY) for _ in range(SPARE_TABLES)]
    return Neighbours(busy, flooded, replayed, spare, await against(Level.HARD))


def _was_redrawn(party: Party, stretch: Stretch) -> bool:
    """While the channel was busy, for any table can be drawn once the crowd has gone."""
    return any(frame.at < stretch.end for frames in party.witness.frames.values() for frame in frames)


def _spare_copies(world: World, flooded: Seeded) -> int:
    """The seeded message is blank until it is first redrawn, and is a copy all the same."""
    copies = Counter(
        flooded.table.id if message.id == flooded.message_id else table_shown(message)
        for message in world.messages.values()
        if message.channel_id == flooded.table.channel_id
    )
    return sum(count - 1 for table_id, count in copies.items() if table_id)


async def _moves_of_hard(trial: Trial, party: Party) -> Report:
    """Whether a move was searched is the bot's own record, for nothing in a message tells."""
    async with opened(trial.database) as sessions:
        tables = [await sessions.tables.get(each) for each in {party.seeded.table.id, *party.witness.frames}]
    moves = sum(seat not in table.people for table in tables for seat, _ in table.play.moves)
    unsearched = sum(player.unsearched_moves for table in tables for player in table.players)
    return {"hard_moves": moves, "hard_moves_searched": moves - unsearched}


def _named(group: str, report: Report) -> Report:
    return {f"{group}_{name}": figure for name, figure in report.items()}
