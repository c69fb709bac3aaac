"""Puts tables in play into a database, as a bot that had long been running would have left them."""

import random
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from benchmarks.databases import Store, settings_for
from benchmarks.loopback.payloads import name_of
from benchmarks.loopback.world import Message, World
from bot.runtime.clock import Clock
from bot.sessions.manager import Sessions
from bot.sessions.tables import turns
from bot.table import Player, Status, Table, TurnClock
from games.computer.levels import Level
from games.core.box import AnyBox
from games.core.options import GameOptions
from games.core.playthrough import Played, Playthrough
from games.registry import GAMES

TABLES_IN_A_SERVER = 5
# Playing whole games is the slow part, so a greater number of tables shares them, at different stages.
MOST_DEALS = 500


class Seeded(NamedTuple):
    """`ending` is one way to play the table out."""

    table: Table
    message_id: int
    ending: tuple[Played, ...]


@asynccontextmanager
async def opened(database: Store) -> AsyncIterator[Sessions]:
    sessions = await Sessions.open(settings_for(database, search_workers=0), Clock())
    try:
        yield sessions
    finally:
        await sessions.close()


async def seed_tables(world: World, database: Store, stages: Sequence[float], seats: int = 2) -> list[Seeded]:
    """A table for each stage, from 0 for a fresh deal to 1 for the last move, in a channel of its own."""
    channels: list[int] = []
    while len(channels) < len(stages):
        server_id = world.add_server()
        channels += [world.add_channel(server_id) for _ in stages[len(channels) :][:TABLES_IN_A_SERVER]]
    async with opened(database) as sessions:
        return await seed_channels(world, sessions, channels, stages, seats)


async def seed_channels(
    world: World, sessions: Sessions, channels: Sequence[int], stages: Sequence[float], seats: int = 2
) -> list[Seeded]:
    """A table for each channel named, taking in turn the games that have so many seats."""
    seeded = []
    for number, (channel_id, stage) in enumerate(zip(channels, stages, strict=True)):
        positions = random_game(number % MOST_DEALS, seats)
        moves = min(int(stage * (len(positions) - 1)), len(positions) - 2)
        table = await seed_table(world, sessions, channel_id, positions[0], positions[moves])
        seeded.append(table._replace(ending=positions[-1].play.moves[moves:]))
    return seeded


async def seed_table(
    world: World, sessions: Sessions, channel_id: int, deal: Table, position: Table
) -> Seeded:
    """Stores the position, with new people in its seats."""
    place = (world.server_of[channel_id], channel_id, tuple(world.snowflake() for _ in deal.players))
    table = await sessions.tables.create(placed(deal, *place))
    table = await sessions.tables.save(table, replace(placed(position, *place), id=table.id))
    message = world.show(Message(world.snowflake(), channel_id))
    await sessions.posts.set_message(table.id, message.id)
    await sessions.posts.set_shown(table.id, table.revision, last=not table.live)
    return Seeded(table, message.id, ())


def dealt(
    box: AnyBox, options: GameOptions, chance: random.Random, rival: Level | None = None, seats: int = 2
) -> Table:
    """A person in the first seat, against computers of that level or other people.

    A turn may take a day, here and at a rematch, so no clock runs out however far the bot falls behind.
    """
    rivals = (Player(level=rival) if rival else Player(seat + 1) for seat in range(1, seats))
    players = (Player(1, host=True), *rivals)
    lobby = Table(0, 0, 0, box, options, TurnClock.RELAXED, players)
    deal = Playthrough.deal(box, options, len(players), chance.randbytes(32))
    return replace(lobby, status=Status.PLAYING, playthrough=deal)


def placed(table: Table, server_id: int, channel_id: int, user_ids: tuple[int, ...]) -> Table:
    """With no clock running until its next move, the bot has nothing to redraw when it starts."""
    players = tuple(
        replace(player, user_id=user_id, name=name_of(user_id), deadline=None) if player.is_person else player
        for player, user_id in zip(table.players, user_ids, strict=True)
    )
    return replace(table, server_id=server_id, channel_id=channel_id, players=players)


@lru_cache(MOST_DEALS)
def random_game(number: int, seats: int = 2) -> list[Table]:
    boxes = [box for box in GAMES.values() if seats in box.players]
    chance, box = random.Random(number), boxes[number % len(boxes)]
    positions = [dealt(box, box.options(), chance, seats=seats)]
    while (table := positions[-1]).live:
        seat = chance.choice(table.to_move)
        positions.append(turns.play(table, seat, chance.choice(list(table.play.legal(seat))), 0))
    return positions
