"""SIGKILL in the middle of play. KILL_ROUNDS sets the number of kills."""

import asyncio
import os
import random
import time
from collections import Counter, defaultdict

from benchmarks.crowd.party import HAND, MOVE, NOTICE, PAGE, REMATCH
from benchmarks.crowd.process import PATIENCE, until
from benchmarks.crowd.witness import Findings, gist, positions
from benchmarks.databases import query
from bot.table import Status
from bot.ui.ids import Press
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.hand import hand_screen
from tests.process.hall import answer

ROUNDS = int(os.environ.get("KILL_ROUNDS", "3"))
TABLES_IN_PLAY = 4
PERIODS_AND_BOARDS = 10


class Evening:
    """Tables in mid-game play on from round to round, and each round has one more at its last move."""

    def __init__(self, hall, parties):
        self.hall = hall
        self.at_the_last_move, self.waiting = parties[:ROUNDS], parties[ROUNDS:]
        self.playing, self.ending, self.ended = [], [], []
        self.hands_seen = defaultdict(set)
        hall.discord.on_shown.append(self._see_hand)

    async def resume(self):
        """Every table is taken up again from the buttons that the killed process left."""
        await asyncio.gather(*map(self._press_old_buttons, self.playing + self.ending))
        for party in self.ending:
            if not party.offered(REMATCH):
                assert await make_the_last_move(party)
        self.ended += self.ending + [party for party in self.playing if party.offered(REMATCH)]
        self.playing, self.ending = [party for party in self.playing if party not in self.ended], []

    async def play_until_killed(self, bot, number):
        """In turn: as soon as a last move is stored, about when it would be, and at any moment after it."""
        chance = random.Random(number)
        while len(self.playing) < TABLES_IN_PLAY and self.waiting:
            self.playing.append(self.waiting.pop())
        self.ending = [last := self.at_the_last_move[number]]
        await asyncio.gather(*(party.open_hands() for party in self.playing + self.ending))
        tasks = [asyncio.create_task(play_on(party)) for party in self.playing]
        # The time that an answer takes on this machine now is the scale of the moment to kill at.
        asked = time.monotonic()
        await last.refresh()
        scale = time.monotonic() - asked
        tasks.append(finishing := asyncio.create_task(make_the_last_move(last)))
        code = last.seeded.ending[0].code
        await until(lambda: finishing.done() or any(step.path == code for step in last.witness.pressed))
        if number % 3 == 0:
            async with asyncio.timeout(PATIENCE):
                while not has_a_result(self.hall.database, last):
                    await asyncio.sleep(0)
        else:
            await asyncio.sleep(chance.uniform(0, 3 * scale if number % 3 == 1 else 0.3))
        await bot.kill()
        await asyncio.sleep(0.02)
        for task in tasks:
            if task.done():
                task.result()
            task.cancel()
        await asyncio.wait(tasks)

    async def check(self, parties):
        findings = Findings()
        async with self.hall.stored() as sessions:
            for party in parties:
                await party.witness.testify(sessions, findings)
                table = await sessions.tables.get(party.seeded.table.id)
                possible = {
                    gist(hand_screen(position, seat, float, Browsing()).text)
                    for _, position in positions(table, len(party.seeded.table.play.moves))
                    for seat in table.people
                }
                assert self.hands_seen[table.channel_id] <= possible, f"a hand at table {table.id} ran ahead"
                self._check_the_scores(table)
        assert (findings.lost, findings.tables_ahead_of_the_database) == ([], [])
        return findings

    def _check_the_scores(self, table):
        """Everyone plays one table, so each of their standings has counted one game or none."""
        copy, over = self.hall.copy, not table.play.to_move
        assert table.status is (Status.FINISHED if over else Status.PLAYING)
        seats = query(copy, f"SELECT seat FROM results WHERE table_id = {table.id} ORDER BY seat")
        assert seats == [(0,), (1,)] * over
        for player in table.players:
            games = query(copy, f"SELECT games FROM standings WHERE user_id = {player.user_id}")
            assert games == [(1,)] * PERIODS_AND_BOARDS * over

    async def _press_old_buttons(self, party):
        for user_id, hand in party.offered(MOVE):
            # Either the move is made, or it had been and the present hand is shown with a notice.
            await party.move(user_id, party.seeded.ending[0].code if party in self.ending else None)
            now = party.hand(user_id)
            assert now is not hand and now.buttons(), now.text
        await party.refresh()
        await until(lambda: party.offered(MOVE) or party.offered(REMATCH))

    def _see_hand(self, message):
        """A hand with a notice, or deep in the picker, is not one of the plain screens of a position."""
        is_hand = message.viewer and any(map(message.buttons, (MOVE, HAND, REMATCH)))
        paged = any(Press.parse(more).number(2) != 1 for more in message.buttons(PAGE))
        if is_hand and not (paged or NOTICE in message.text or message.buttons("ch:back:")):
            self.hands_seen[message.channel_id].add(gist(message.text))


async def make_the_last_move(party):
    ((seat, code),) = party.seeded.ending
    return await party.move(party.people[seat], code)


async def play_on(party):
    while not party.offered(REMATCH):
        if movers := party.offered(MOVE):
            await party.move(movers[0][0])
        else:
            await asyncio.sleep(0.005)


async def test_a_kill_loses_no_move_that_was_shown_and_scores_each_table_once(hall):
    stages = [1] * ROUNDS + [random.Random(n).uniform(0, 0.8) for n in range(TABLES_IN_PLAY + ROUNDS)]
    evening = Evening(hall, await hall.seat(*stages))
    last_moves = Counter()
    for number in range(ROUNDS):
        async with hall.running() as bot:
            await evening.resume()
            await evening.play_until_killed(bot, number)
        await evening.check(evening.playing + evening.ending)
        last_moves[fate_of_the_last_move(hall, evening.ending[0])] += 1
    async with hall.running():
        await evening.resume()
        for party in evening.at_the_last_move:
            user_id = party.people[0]
            history = await answer(hall.discord.slash(user_id, party.seeded.table.channel_id, "history"))
            assert len(history.buttons("ch:replay:")) == 1
    findings = await evening.check(evening.playing + evening.ended)
    assert len(findings.deliveries) > ROUNDS
    print(
        f"{len(findings.deliveries)} moves and {len(evening.ended)} results; at the kill: {dict(last_moves)}"
    )


def has_a_result(database, party):
    return bool(query(database, f"SELECT 1 FROM results WHERE table_id = {party.seeded.table.id}"))


def fate_of_the_last_move(hall, party):
    if not has_a_result(hall.copy, party):
        return "not stored"
    return "answered" if party.witness.confirmed else "stored but not answered"
