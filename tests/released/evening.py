"""Makes the fixture, with release 5084870 as the working folder and on PYTHONPATH:

    python path/to/tests/released/evening.py

That release's own bot is played on the loopback Discord. What it stored, showed and read back is saved here.
The tests play and read in the same ways, so this file uses only what both releases have.
"""

import asyncio
import json
import random
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.crowd.process import DATABASE, PATIENCE, connected
from benchmarks.crowd.seeding import opened
from benchmarks.loopback.server import Loopback
from benchmarks.loopback.world import Conditions
from bot.sessions.records import BoardQuery
from bot.table import Person
from games.registry import GAMES

HERE = Path(__file__).parent
MOVE, REMATCH = "ch:move:", "ch:rematch:"
ANN, BOB, CY = 800_000_000_000_000_101, 800_000_000_000_000_102, 800_000_000_000_000_103
MOST_PRESSES = 5000


async def answer(interaction):
    return await asyncio.wait_for(asyncio.shield(interaction.answer), PATIENCE)


async def press(discord, user_id, message, prefix):
    message = discord.messages[message.id]
    return await answer(discord.press(user_id, message, message.buttons(prefix)[0]))


async def play(discord, hands, presses=MOST_PRESSES):
    """Presses at random in these hands. Says whether the table has ended."""
    chance = random.Random(0)
    for _ in range(presses):
        async with asyncio.timeout(PATIENCE):
            while not (ready := _with_buttons(discord, hands, MOVE) + _with_buttons(discord, hands, REMATCH)):
                await asyncio.sleep(0.005)
                hands = await _reopened(discord, hands)
        if _with_buttons(discord, hands, REMATCH):
            return True
        hand = ready[0]
        await answer(discord.press(hand.viewer, hand, chance.choice(hand.buttons(MOVE))))
    return False


def _with_buttons(discord, hands, prefix):
    return [discord.messages[hand.id] for hand in hands if discord.messages[hand.id].buttons(prefix)]


async def _reopened(discord, hands):
    """A hand that another process drew does not follow the table until it is pressed."""
    for hand in hands:
        if hand == discord.messages[hand.id] and hand.buttons("ch:hand:"):
            await press(discord, hand.viewer, hand, "ch:hand:")
    return hands


async def readings(sessions, server_id, table_ids):
    """In plain values, as JSON holds them."""
    found = {}
    for table_id in table_ids:
        table = await sessions.tables.get(table_id)
        found[f"table {table_id}"] = [
            *(table.box.id, table.status, table.stake, table.clock, table.channel_id, table.revision),
            table.options.model_dump_json(exclude_unset=True),
            [(p.user_id, p.name, p.level, p.host, p.invited, p.turns, p.deadline) for p in table.players],
            [(r.place, r.score, r.verdict, r.unrated, r.rating_before, r.rating) for r in table.results],
            table.playthrough and (table.play.seed.hex(), table.to_move),
            table.playthrough and " ".join(f"{seat}:{code}" for seat, code in table.play.moves),
        ]
    for game in ("", *GAMES):
        board = await sessions.records.leaderboard(Person(server_id, ANN, ""), BoardQuery(game))
        found[f"board {game}"] = sorted((each.name, *each.standing[:5]) for each in board.entries)
    for user_id in (ANN, BOB, CY):
        history = await sessions.records.history(server_id, user_id, 0)
        found[f"history {user_id}"] = [(t.id, t.game, t.ended_at, t.rivals) for t in history.tables]
    return json.loads(json.dumps(found))


async def _deal(discord, server_id, game, *people):
    channel_id = discord.add_channel(server_id)
    options = {"game": game, "clock": "relaxed", "stake": "Tea & 'biscuits'"}
    lobby = await answer(discord.slash(people[0], channel_id, "play", **options))
    for person, button in [
        (people[-1], "ch:join:" if people[1:] else "ch:computer:"),
        (people[0], "ch:start:"),
    ]:
        if buttons := discord.messages[lobby.id].buttons(button):
            discord.press(person, discord.messages[lobby.id], buttons[0])
            await asyncio.sleep(1.5)
    return [await press(discord, person, lobby, "ch:hand:") for person in people]


async def _evening(folder):
    async with Loopback(Conditions(latency=0.002, channel_requests=1000, requests_a_second=1000)) as discord:
        server_id, live = discord.add_server(), []
        channels = [discord.add_channel(server_id) for _ in range(2 * len(GAMES) + 2)]
        discord.add_channel = lambda _: channels.pop(0)
        settings = {"CARDHALL_PRESSES_PER_SECOND": "1000", "CARDHALL_COMPUTER_PAUSE": "0"}
        async with connected(discord, folder, "bot", "run", **settings) as bot:
            await asyncio.sleep(4)
            for game in GAMES:
                assert await play(discord, await _deal(discord, server_id, game, ANN, BOB))
            for game, people in [*((game, (BOB, CY)) for game in GAMES), ("havoc", (ANN,))]:
                live += (hands := await _deal(discord, server_id, game, *people))
                assert not await play(discord, hands, 12)
            await answer(discord.slash(CY, channels[0], "play", game="havoc", clock="relaxed"))
            await asyncio.sleep(3)
            bot.child.terminate()
            await bot.exit_code()
    kept = [m for m in discord.messages.values() if not m.viewer or m.id in {hand.id for hand in live}]
    return server_id, [[m.id, m.channel_id, m.viewer, m.flags, m.buttons()] for m in kept]


async def _make():
    with tempfile.TemporaryDirectory() as folder:
        server_id, messages = await _evening(Path(folder))
        with closing(sqlite3.connect(Path(folder, DATABASE))) as stored:
            stamps = [
                f"PRAGMA {name} = {stored.execute(f'PRAGMA {name}').fetchone()[0]};"
                for name in ("application_id", "user_version")
            ]
            (HERE / "database.sql").write_text("\n".join([*stored.iterdump(), *stamps, ""]), "utf-8")
            table_ids = [table_id for (table_id,) in stored.execute("SELECT id FROM tables")]
        async with opened(Path(folder, DATABASE)) as sessions:
            read = await readings(sessions, server_id, table_ids)
    saved = {"server": server_id, "tables": table_ids, "messages": messages, "readings": read}
    (HERE / "evening.json").write_text(json.dumps(saved, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(_make())
