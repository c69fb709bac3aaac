"""The people at one table, who know only what their messages show and press what those offer."""

import asyncio
import random
import time
from contextlib import suppress
from dataclasses import dataclass, field

from benchmarks.crowd.seeding import Seeded
from benchmarks.crowd.witness import Step, Witness
from benchmarks.loopback.server import Loopback
from benchmarks.loopback.world import Interaction, Message
from bot.ui.ids import Press
from games.core.scene import code_of, path_of

MOVE, PAGE, HAND, JOIN, REMATCH = "ch:move:", "ch:page:", "ch:hand:", "ch:join:", "ch:rematch:"
# A shortcut is stored as other moves, so the witness could not match its press with them.
SHORTCUT = "rush-"
NOTICE = "❗"
MOST_STEPS = 40


class Unanswered(Exception):
    pass


@dataclass(slots=True)
class Tally:
    interactions: list[Interaction] = field(default_factory=list)
    refused: list[Interaction] = field(default_factory=list)


class Party:
    def __init__(self, discord: Loopback, seeded: Seeded, tally: Tally, patience: float) -> None:
        self.seeded = seeded
        self.people = [player.user_id for player in seeded.table.players if player.user_id]
        self.witness = Witness(seeded)
        self._discord = discord
        self._tally = tally
        self._patience = patience
        self._chance = random.Random(seeded.table.id)
        self._hand_ids: dict[int, int] = {}
        self._guests = self.people[1:]
        self._rematch_button = ""
        self._joined_at = 0

    def hand(self, user_id: int) -> Message | None:
        return self._discord.messages.get(self._hand_ids.get(user_id, 0))

    def offered(self, prefix: str) -> list[tuple[int, Message]]:
        hands = ((user_id, self.hand(user_id)) for user_id in self.people)
        return [(user_id, hand) for user_id, hand in hands if hand and hand.buttons(prefix)]

    async def open_hands(self) -> None:
        for user_id in self.people:
            if self.hand(user_id) is None:
                command = self._discord.slash(user_id, self.seeded.table.channel_id, "hand")
                self._keep_hand(command, await self._answer(command))

    async def refresh(self) -> None:
        await self.open_hands()
        for user_id, hand in self.offered(HAND):
            await self._answer(self._discord.press(user_id, hand, hand.buttons(HAND)[0]))

    async def take_turn(self) -> None:
        """One move, at a new table if the last has ended. People who get no answer try again next time."""
        with suppress(Unanswered):
            if self.offered(REMATCH) or self._joins():
                await self._rematch()
            if not self.offered(MOVE):
                await self.refresh()
            if movers := self.offered(MOVE):
                await self.move(self._chance.choice(movers)[0])

    async def move(self, user_id: int, code: str | None = None) -> bool:
        """Presses the steps of that move, or of any. Says whether the hand then showed it as made."""
        for _ in range(MOST_STEPS):
            press, step = self.press_step(user_id, code)
            answer = await self._answer(press)
            if self._is_refusal(user_id, answer):
                self._tally.refused.append(press)
                return False
            if step and _has_moved_on(answer, step):
                return True
        return False

    def press_step(self, user_id: int, code: str | None = None) -> tuple[Interaction, Step | None]:
        hand = self.hand(user_id)
        if hand is None or not hand.buttons(MOVE):
            raise Unanswered
        steps = {button: _step(user_id, button) for button in hand.buttons(MOVE)}
        if code is None:
            wanted = [b for b, step in steps.items() if not step.path.startswith(SHORTCUT)]
        else:
            way = f"{self._way_to(user_id, code)}."
            wanted = [b for b, step in steps.items() if step.path == code or way.startswith(f"{step.path}.")]
        button = self._chance.choice(wanted or hand.buttons(PAGE))
        press, step = self._discord.press(user_id, hand, button), steps.get(button)
        if step:
            self.witness.pressed.setdefault(step, time.monotonic())
            # Noted whenever the answer comes, even after the person has stopped waiting for it.
            press.answer.add_done_callback(lambda answer: self._note(step, answer.result()))
        return press, step

    def _way_to(self, user_id: int, code: str) -> str:
        """The keys that lead to a move of the seeded position, which need not spell its code."""
        choices = self.seeded.table.play.scene(self.people.index(user_id)).choices
        return next((".".join(path_of(choice)) for choice in choices if code_of(choice) == code), code)

    @property
    def _board(self) -> Message:
        return self._discord.messages[self.witness.board_id]

    def _joins(self) -> list[str]:
        """A table that lags may still look like the lobby that was joined."""
        return [] if self._board.id == self._joined_at else self._board.buttons(JOIN)

    async def _rematch(self) -> None:
        """One guest joins from the lobby, after any others have pressed Rematch as the host did."""
        if not self._joins():
            host, hand = self.offered(REMATCH)[0]
            self._guests = [user_id for user_id in self.people if user_id != host]
            self._rematch_button = hand.buttons(REMATCH)[0]
            press = self._discord.press(host, hand, self._rematch_button)
            # The new table's message loses its token at once, as an old one has.
            press.expires_at = press.sent_at
            await self._answer(press)
            if not self._guests:
                # Against a computer there is no lobby.
                self._hand_ids.clear()
        if joins := self._joins():
            for guest in self._guests[1:]:
                source = self.hand(guest) or self._board
                await self._answer(self._discord.press(guest, source, self._rematch_button))
            self._hand_ids.clear()
            press = self._discord.press(self._guests[0], self._board, joins[0])
            self._keep_hand(press, await self._answer(press))
            if self._hand_ids:
                self._joined_at = self._board.id
                await self.open_hands()

    async def _answer(self, interaction: Interaction) -> Message:
        self._tally.interactions.append(interaction)
        await asyncio.wait([interaction.answer], timeout=self._patience)
        if not interaction.answer.done() or (answer := interaction.answer.result()) is None:
            raise Unanswered
        return answer

    def _keep_hand(self, interaction: Interaction, answer: Message) -> None:
        if answer.buttons():
            self._hand_ids[interaction.user_id] = answer.id
        else:
            self._tally.refused.append(interaction)

    def _is_refusal(self, user_id: int, answer: Message) -> bool:
        return answer.id != self._hand_ids.get(user_id) or NOTICE in answer.text

    def _note(self, step: Step, answer: Message | None) -> None:
        if answer and not self._is_refusal(step.user_id, answer) and _has_moved_on(answer, step):
            self.witness.confirmed.append(step)


def _step(user_id: int, button: str) -> Step:
    press = Press.parse(button)
    return Step(press.table_id, user_id, press.number(0), press.text(1))


def _has_moved_on(hand: Message, step: Step) -> bool:
    return not hand.buttons(f"{MOVE}{step.table_id}:{step.decision}:")
