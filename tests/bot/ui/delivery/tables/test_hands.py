"""The hand that each person has on screen is true after every move by anyone."""

import random
from dataclasses import replace
from types import SimpleNamespace

import pytest
from discord import Locale

from bot.designers.fitting import buttons_of
from bot.runtime import spare_time
from bot.sessions.lobbies import starting
from bot.table import Person
from bot.ui.delivery.tables.hands import Hands
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.hand import hand_screen
from games.core.chance import FastChance
from games.registry import GAMES
from tests.bot.hall import ANN, BOB, CY, DEE, SERVER, person_at
from tests.games.playing import inspector

QUICK = {"havoc": {"cards": "39"}, "sword-shield": {"turns": "20"}, "cards-and-dices": {"length": "short"}}


class Message:
    """Is a reply, its handle and a painter, and keeps the screen that it was last given."""

    message_id, interaction, edits = 1, SimpleNamespace(guild_id=None, locale=Locale.british_english), 0

    behind = False

    async def private(self, screen):
        self.screen = screen
        return self

    replace = private

    async def edit(self, screen):
        self.screen, self.edits = screen, self.edits + 1

    async def paint(self, screen, **_):
        return screen

    def may_upload(self, server_id):
        return True


def claims(screen):
    pictures = [block.draw.args for block in screen.blocks if hasattr(block, "draw")]
    return screen.text, pictures, buttons_of(screen)


async def drawn(hands):
    while hands.refreshing._running or hands.queueing._running:
        await hands.refreshing.finish()
        await hands.queueing.finish()


def with_the_secrets_swapped(table, seat, chance):
    """Others' lined-up moves are secrets too."""
    state = inspector(table.box).swap_hidden(table.play.state, seat, FastChance(chance.random()))
    others = (each if at == seat else replace(each, lined_up="") for at, each in enumerate(table.players))
    # Scenes are kept by seed and moves.
    return replace(table, players=tuple(others), playthrough=replace(table.play, state=state, seed=bytes(32)))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("box", GAMES.values(), ids=GAMES)
async def test_every_hand_on_screen_is_true_after_every_move(hall, monkeypatch, box, seed):
    chance = random.Random(seed)
    monkeypatch.setattr(starting.secrets, "token_bytes", chance.randbytes)
    people = [Person(SERVER, 200 + n, f"P{n}") for n in range(box.players[-1 - seed % len(box.players)])]
    hands = Hands(hall.sessions, {}, Message())
    hall.sessions.tables.listeners.append(hands.table_changed)
    table_id = await hall.start(*people, game=box.id, options=QUICK.get(box.id, {}))
    messages = {person: Message() for person in people}
    for person, message in messages.items():
        await hands.show(message, table_id, person)
    while (table := await hall.get(table_id)).live:
        seat = chance.choice(table.awaited)
        mover = person_at(table, seat)
        # A ninth of turns run out, and two in a row make someone away. A hand outlasts one such wait.
        if seed % 2 and chance.random() < 1 / 9:
            for person, message in messages.items():
                await hands.show(message, table_id, person)
            await hall.wait(table.players[seat].deadline - hall.sessions.uptime.now())
        else:
            with hands.answering(table_id, mover):
                code = chance.choice(list(table.play.legal(seat)))
                await hall.play.step(table_id, mover, table.play.decision(seat), tuple(code.split(".")))
                await hands.show(messages[mover], table_id, mover)
            await hall.wait()
        await drawn(hands)
        after = await hall.get(table_id)
        for seat in range(len(people)):
            person, wall_time = person_at(after, seat), hall.sessions.uptime.wall_time
            shown = claims(messages[person].screen)
            assert shown == claims(hand_screen(after, seat, wall_time, Browsing()))
            if after.live:
                swapped = with_the_secrets_swapped(after, seat, chance)
                assert shown == claims(hand_screen(swapped, seat, wall_time, Browsing()))
            if (
                after.live
                and seat not in after.to_move
                and (costs := after.costs_ahead(seat))
                and chance.random() < 0.1
            ):
                await hall.play.line_up(
                    table_id, person, after.decision(seat), *chance.choice(list(costs.items()))
                )
                await hands.show(messages[person], table_id, person)


@pytest.fixture
async def trio(hall):
    """A table of Havoc, and each person's message in the order of their seats."""
    painter = Message()
    hands = Hands(hall.sessions, {}, painter)
    hall.sessions.tables.listeners.append(hands.table_changed)
    table = await hall.get(await hall.start(ANN, BOB, CY, game="havoc"))
    messages = [Message() for _ in table.players]
    for seat, message in enumerate(messages):
        await hands.show(message, table.id, person_at(table, seat))
    yield SimpleNamespace(hands=hands, painter=painter, table=table, messages=messages)
    await hands.queueing.close(0)


async def test_under_load_a_waiting_hand_skips_frames_until_its_turn_comes(hall, trio, monkeypatch):
    monkeypatch.setattr(spare_time, "LONGEST_REST", 3600)
    trio.painter.behind = True
    await hall.move(trio.table.id)
    await trio.hands.refreshing.finish()
    assert [message.edits for message in trio.messages] == [0, 1, 0]
    await hall.move(trio.table.id)
    await trio.hands.refreshing.finish()
    assert [message.edits for message in trio.messages] == [0, 1, 1]
    assert "Your turn" in trio.messages[2].screen.text


async def test_a_waiting_hand_that_discord_keeps_failing_is_not_given_up(hall, trio):
    async def failing(screen):
        raise TimeoutError

    trio.messages[2].edit = failing
    await hall.move(trio.table.id)
    for _ in range(10):
        await drawn(trio.hands)
        await hall.wait(1)
    assert trio.hands.seconds_idle(trio.table.id, trio.table.players[2].user_id) == 10


async def test_a_turn_is_announced_on_the_page_that_someone_is_reading(hall, trio):
    reader = trio.messages[2]
    await trio.hands.show(reader, trio.table.id, person_at(trio.table, 2), Browsing(reading=0))
    await hall.move(trio.table.id)
    await drawn(trio.hands)
    assert (reader.edits, "Your turn" in reader.screen.text) == (0, False)
    await hall.move(trio.table.id)
    await drawn(trio.hands)
    assert "Your turn" in reader.screen.text
    assert "Lose as little honour" in reader.screen.text


async def test_every_hand_names_its_table_once_its_owner_has_two(hall, trio):
    owner, first, second = person_at(trio.table, 1), trio.messages[1], Message()
    assert "Havoc" not in first.screen.text
    await trio.hands.show(second, await hall.start(owner, DEE, game="conquest"), owner)
    await drawn(trio.hands)
    rivals = " and ".join(trio.table.players[seat].name for seat in (0, 2))
    assert f"Havoc on Parade · With {rivals}" in first.screen.text
    assert "Conquest · With Dee" in second.screen.text
