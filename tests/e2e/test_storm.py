"""Twenty thousand presses, many of them wrong, while a tenth of Discord's calls fail."""

import asyncio
import random
from collections import Counter

import pytest
import simcord
from simcord.backend import serializers
from simcord.http import router
from simcord.interactions import base_payload

from bot.app import create_bot
from bot.sessions.lobbies import starting
from bot.storage.engine.database import rows
from bot.storage.tables import tables
from bot.table import Closure, Status
from bot.ui.delivery.requests import painter
from games.core.chance import FastChance
from games.registry import GAMES
from tests.e2e.club import Club, moves, parts
from tests.fake_clock import FakeClock

PRESSES = 20_000
SLOW_TO_DRAW = {"rules", "options", "replay"}
CHANNELS = 10
PASSING = [(500, 0), (502, 0), (503, 0), (429, 0)] * 5
LASTING = {
    "interactions": [(404, 10062), (400, 40060)],
    "webhooks": [(404, 10015), (401, 50027), (404, 10008)],
    "channels": [(403, 50001), (403, 50013), (400, 50083), (400, 30046), (400, 50035), (400, 200000)],
}
QUICK = {"havoc": "cards=39", "sword-shield": "turns=20", "cards-and-dices": "length=short"}


class Storm:
    def __init__(self, env, settings, clock):
        self.luck = random.Random(2027)
        self.club, self.clock, self.backend = Club(env, settings), clock, env.backend
        self.sessions, self.stage = env.bot.sessions, env.bot.stage
        self.people = [self.club.member(f"P{number}") for number in range(12)]
        self.channels = [self.club.server.create_text_channel(f"c{number}") for number in range(CHANNELS)]
        self.regulars = {channel.id: self.luck.sample(self.people, 3) for channel in self.channels}
        self.failure_rate, self.calls = 0.1, Counter()
        self.past = []

    def maybe_fail(self, backend, method, path):
        failed = self.luck.random() < self.failure_rate
        self.calls[failed] += 1
        if failed:
            raise simcord.BackendError(*self.luck.choice(PASSING + LASTING[path.split("/")[1]]), "storm")

    def emit(self, person, channel_id, data, message=None):
        record, payload = base_payload(
            self.backend,
            type=3 if message else 2,
            channel_id=channel_id,
            guild_id=self.club.server.id,
            user_id=person.id,
            data=data,
        )
        if message:
            record.source_message_id = message.id
            payload["message"] = dict(serializers.message_payload(self.backend, message)) | {"components": []}
        self.backend.emit("INTERACTION_CREATE", payload)

    def command(self, person, channel, name, **options):
        given = [{"name": option, "type": 3, "value": value} for option, value in options.items()]
        self.emit(person, channel.id, {"id": "1", "name": name, "type": 1, "options": given})

    def press(self, person, message, custom_id):
        self.emit(person, message.channel_id, {"custom_id": custom_id, "component_type": 2}, message)

    def look_around(self):
        """The buttons on show, as (person, message, id). Old messages and refusals are dismissed."""
        on_hands, others = [], []
        for channel in self.channels:
            messages = self.backend.messages.get(channel.id, {})
            for message in list(messages.values())[::-1]:
                buttons = [button["custom_id"] for button in parts(message, 2)]
                if message.is_ephemeral and not (moves(message) or "ch:hand" in "".join(buttons)):
                    del messages[message.id]
                    continue
                person = self.luck.choice(
                    [each for each in self.regulars[channel.id] if message.visible_to(each.id)] or [None]
                )
                wanted = moves(message) or [
                    each for each in buttons if each.split(":")[1] not in SLOW_TO_DRAW
                ]
                if person and wanted:
                    (on_hands if moves(message) else others).append(
                        (person, message, self.luck.choice(wanted))
                    )
            for message in [each for each in messages.values() if each.is_ephemeral][:-6]:
                del messages[message.id]
            for message in [each for each in messages.values() if not each.is_ephemeral][:-4]:
                del messages[message.id]
        return on_hands, others

    def gust(self):
        """Sends presses all at once, and returns how many."""
        luck = self.luck
        on_hands, others = self.look_around()
        if luck.random() < 0.3:
            game, channel = luck.choice(list(GAMES)), luck.choice(self.channels)
            host = luck.choice(self.regulars[channel.id])
            self.command(host, channel, "play", game=game, options=QUICK.get(game, ""), clock="fast")
        fresh = on_hands + luck.sample(others, len(others) // 5)
        self.past = [*self.past[-300:], *fresh]
        stale = luck.sample(self.past, len(fresh) // 6)
        double = luck.sample(fresh, len(fresh) // 6)
        forged = [self.forged(*press) for press in luck.sample(self.past, len(fresh) // 6)]
        presses = fresh + stale + double + forged
        luck.shuffle(presses)
        for press in presses:
            self.press(*press)
        return len(presses)

    def forged(self, person, message, custom_id):
        fields = custom_id.split(":")
        fields[self.luck.randrange(1, len(fields))] = self.luck.choice(
            ["", "0", "1", "-1", "x.y", "9" * 20, "move"]
        )
        return self.luck.choice([person, self.luck.choice(self.people)]), message, ":".join(fields)

    async def calm_down(self, seconds):
        """Timers ring before the presses have been answered, so some presses meet their deadline."""
        until = self.clock.now() + seconds
        while True:
            while self.clock.ring_next(until):
                pass
            await asyncio.sleep(0.001)
            answering = any(
                task.get_name().startswith(("discord.py", "CommandTree")) for task in asyncio.all_tasks()
            )
            if not (answering or any(jobs._running for jobs in (*self.stage.jobs, self.sessions.attending))):
                self.clock.time = max(self.clock.time, until)
                return
            until = max(until, self.clock.now()) + 0.02

    def tidy_simcord(self):
        """It keeps every request and every cancelled timer, and slows to a crawl."""
        work = self.club.env._work
        work.callbacks = [each for each in work.callbacks if each.handle and not each.handle.cancelled()]
        self.backend.transcript.clear()
        self.backend.http_requests.clear()

    async def statuses(self):
        return dict(await rows(self.sessions.database.reader, "SELECT id, status FROM tables"))


@pytest.fixture
def repeatable(monkeypatch, settings):
    luck = random.Random(1)
    monkeypatch.setattr(starting.secrets, "token_bytes", luck.randbytes)
    monkeypatch.setattr(starting, "FastChance", lambda: FastChance(luck.random()))
    monkeypatch.setattr(painter, "LONGEST_QUEUE", 0)
    settings.presses_per_second = 1e6


@pytest.mark.long
async def test_a_storm_leaves_every_table_finished_or_playable_and_every_result_recorded_once(
    settings, repeatable, monkeypatch
):
    clock = FakeClock()
    async with simcord.run(create_bot(settings, clock), shard_count=1) as env:
        try:
            storm = Storm(env, settings, clock)
            monkeypatch.setattr(router, "_check_faults", storm.maybe_fail)
            pressed = 0
            while pressed < PRESSES:
                pressed += storm.gust()
                await storm.calm_down(storm.luck.choice([0, 1, 2, 3, 5]))
                storm.tidy_simcord()
            storm.failure_rate = 0
            await storm.calm_down(1)
            await check_the_aftermath(storm)
        finally:
            await env.bot.close()


async def check_the_aftermath(storm):
    reader = storm.sessions.database.reader
    statuses = await storm.statuses()
    played = sum([await check_table(storm, table_id) for table_id in statuses])
    assert 0.09 < storm.calls[True] / storm.calls.total() < 0.11
    assert played > 2000
    assert Counter(statuses.values())["finished"] > 20
    counted = "SELECT count(*) FROM results WHERE user_id AND coalesce(unrated, 'alone') = 'alone'"
    on_boards = "SELECT sum(games) FROM standings WHERE period = 'all' AND game = ''"
    assert (await rows(reader, counted))[0][0] == (await rows(reader, on_boards))[0][0]


async def check_table(storm, table_id):
    """Returns the number of its moves."""
    table = await storm.sessions.tables.get(table_id)
    assert await tables.load(storm.sessions.database.reader, table_id) == table
    assert len(table.results) == (len(table.players) if table.status is Status.FINISHED else 0)
    assert table.closure is not Closure.FAULT
    if table.status is Status.PLAYING:
        await check_it_can_be_played(storm, table)
    return len(table.play.moves) if table.playthrough else 0


async def check_it_can_be_played(storm, table):
    seat = table.awaited[0]
    person = next(person for person in storm.people if person.id == table.players[seat].user_id)
    storm.command(person, next(each for each in storm.channels if each.id == table.channel_id), "help")
    await storm.calm_down(0)
    hand = list(storm.backend.messages[table.channel_id].values())[-1]
    storm.press(person, hand, f"ch:hand:{table.id}")
    await storm.calm_down(0)
    while (await storm.sessions.tables.get(table.id)).play.moves == table.play.moves:
        storm.press(person, hand, moves(hand)[0])
        await storm.calm_down(0)
