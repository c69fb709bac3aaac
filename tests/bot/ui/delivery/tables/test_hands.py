"""The hand that each person has on screen is true after every move by anyone."""

import random
from types import SimpleNamespace

import pytest
from discord import Locale

from bot.sessions.lobbies import lobbies
from bot.table import Person
from bot.ui.delivery.tables.hands import Hands
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.hand import hand_screen
from games.registry import GAMES
from tests.bot.hall import SERVER, person_at
from tests.games.limits import buttons_of

QUICK = {"havoc": {"cards": "39"}, "sword-shield": {"turns": "20"}, "cards-and-dices": {"length": "short"}}


class Message:
    """Is a reply, its handle and a painter, and keeps the screen that it was last given."""

    message_id, interaction, edits = 1, SimpleNamespace(guild_id=None, locale=Locale.british_english), 0

    async def private(self, screen):
        self.screen = screen
        return self

    async def edit(self, screen):
        self.screen, self.edits = screen, self.edits + 1

    async def paint(self, screen, **_):
        return screen

    def may_upload(self, server_id):
        return True


def claims(screen, waiting):
    """What a screen says of the present. A waiting hand's quoted lines tell of the past."""
    said = [line for line in screen.text.splitlines() if not (waiting and line.startswith(">"))]
    pictures = [block.draw.args for block in screen.blocks if hasattr(block, "draw")]
    return said, pictures, buttons_of(screen)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("box", GAMES.values(), ids=GAMES)
async def test_every_hand_on_screen_is_true_after_every_move(hall, monkeypatch, box, seed):
    chance = random.Random(seed)
    monkeypatch.setattr(lobbies.secrets, "token_bytes", chance.randbytes)
    people = [Person(SERVER, 200 + n, f"P{n}") for n in range(box.players[-1 - seed % len(box.players)])]
    hands = Hands(hall.sessions, {}, Message())
    hall.sessions.tables.listeners.append(hands.table_changed)
    table_id = await hall.start(*people, game=box.id, options=QUICK.get(box.id, {}))
    messages = {person: Message() for person in people}
    for person, message in messages.items():
        await hands.show(message, table_id, person)
    while (table := await hall.get(table_id)).live:
        seat = chance.choice(table.awaited)
        mover, edits = person_at(table, seat), sum(message.edits for message in messages.values())
        # A ninth of turns run out, and two in a row make someone away. A hand outlasts one such wait.
        if timed_out := seed % 2 and chance.random() < 1 / 9:
            for person, message in messages.items():
                await hands.show(message, table_id, person)
            await hall.wait(table.players[seat].deadline - hall.sessions.uptime.now())
        else:
            with hands.answering(table_id, mover):
                code = chance.choice(list(table.play.legal(seat)))
                await hall.play.step(table_id, mover, table.play.decision(seat), tuple(code.split(".")))
                await hands.show(messages[mover], table_id, mover)
            await hall.wait()
        await hands.refreshing.finish()
        after = await hall.get(table_id)
        for seat, player in enumerate(after.players):
            fresh, waiting = (
                hand_screen(after, seat, hall.sessions.uptime.wall_time, Browsing()),
                after.live and seat not in after.awaited,
            )
            assert claims(messages[person_at(after, seat)].screen, waiting) == claims(fresh, waiting), player
        if not timed_out and len(after.play.moves) == len(table.play.moves) + 1 and len(after.to_move) == 1:
            assert sum(message.edits for message in messages.values()) <= edits + 1
