"""Whatever happens at a night, each entrant's private message and `/hand` say where they stand.

The model knows only what people pressed, and what the stored event and tables say has happened since.
"""

import random
import re
from collections import Counter

import pytest

from bot.events import Phase, Presence
from bot.ui.delivery.requests import painter
from bot.ui.delivery.requests.reply import TOKEN_LIFE
from tests.e2e.club import labels, moves, text

NIGHTS = 4
MOST_STEPS = 70
CLAIMS = {
    "removed": "You were removed",
    "off": "Called off|was cancelled",
    "over": "This event is over",
    "withdrew": "You have left this event",
    "missed": "You did not check in",
    "left": "You left your table",
    "away": "You were away",
    "check in": "Check in to be seated",
    "signed up": r"You are in\.",
    "bye": "you have a bye",
    "next round": "You are in for round",
    "played all": "You have no table left",
}
PROMISED_A_SEAT = {"signed up", "bye", "next round"}


def claim(message):
    found = next((name for name, words in CLAIMS.items() if re.search(words, text(message))), None)
    return found or ("hand" if moves(message) or "Refresh" in labels(message) else text(message))


class Night:
    def __init__(self, club, chance):
        self.club, self.chance = club, chance
        self.people = [club.member(f"Guest{chance.randrange(10**6)}") for _ in range(5)]
        self.wish, self.joined_at, self.latest, self.said = {}, {}, {}, {}
        self.rounds, self.met = 0, Counter()

    @property
    def now(self):
        return self.club.env.now().timestamp()

    async def open(self, event_id):
        self.id = event_id
        starts = self.chance.choice([{}, {"starts": "in 1 hour"}])
        answer = await self.club.slash(self.club.ann, "event create", game="jh-duel", rounds=3, **starts)
        self.post = answer.response
        await self.read()

    async def read(self):
        with self.club.env.time_context():
            overview = await self.club.env.bot.sessions.events.overview(self.id)
        self.event = overview.event
        self.tables = [await self.club.stored(each.id) for each in overview.tables.values()]

    def table_of(self, person):
        return next((table for table in self.tables if table.live and person.id in table.present), None)

    async def press(self, person, action):
        """Once, or twice in a row."""
        for _ in range(self.chance.choice([1, 1, 2])):
            answer = await self.club.forge(person, self.post, f"ch:{action}:0:{self.id}")
        return answer

    def keep(self, person, answer):
        self.latest[person] = (answer.followups[-1] if answer.followups else answer.response, self.now)

    async def join(self):
        person = self.chance.choice(self.people)
        answer = await self.press(person, "eventjoin")
        if self.wish.get(person) != "removed" and self.rounds < 3:
            self.wish[person] = "in"
            self.keep(person, answer)
            if not self.table_of(person):
                self.joined_at[person] = self.now

    async def withdraw(self):
        person = self.chance.choice(self.people)
        await self.press(person, "eventleave")
        if self.wish.get(person) == "in" and self.rounds < 3:
            self.wish[person] = "withdrew"

    async def leave_table(self):
        if seated := [person for person in self.people if self.table_of(person)]:
            person = self.chance.choice(seated)
            await person.click((await self.club.slash(person, "leave")).response, label="Leave")
            if self.wish[person] == "in" and self.rounds < 3:
                self.wish[person] = "left"

    async def remove(self):
        if entered := [person for person, wish in self.wish.items() if wish != "removed"]:
            person, ann = self.chance.choice(entered), self.club.ann
            await ann.click(
                (await self.club.slash(ann, "event remove", member=person)).response, label="Remove"
            )
            self.wish[person] = "removed"

    async def start(self):
        question = (await self.press(self.club.ann, "eventstart")).response
        if question and question.ephemeral and "Start now" in labels(question):
            await self.club.ann.click(question, label="Start now")

    async def edit(self):
        change = self.chance.choice([{"game": "havoc"}, {"game": "conquest"}, {"starts": "in 45 minutes"}])
        await self.club.slash(self.club.ann, "event edit", **change)

    async def cancel(self):
        question = (await self.club.slash(self.club.ann, "event cancel")).response
        await self.club.ann.click(question, label="Cancel it")

    async def restart(self):
        await self.club.restart()
        self.latest.clear()

    async def wait(self):
        """Nobody comes until the event's next step, so tables end with no-shows."""
        await self.club.env.advance_time(max(self.event.progress.until - self.now, 0) + 1)

    async def play(self):
        for table in self.chance.sample(self.tables, len(self.tables)):
            hands = {each: self.latest[each][0] for each in self.people if self.table_of(each) is table}
            while movers := [person for person, hand in hands.items() if moves(hand)]:
                await movers[0].click(hands[movers[0]], custom_id=moves(hands[movers[0]])[0])
                if not (await self.club.stored(table.id)).live:
                    return

    def choose(self):
        if self.event.started:
            weights = {self.play: 12, self.wait: 5, self.join: 8, self.leave_table: 3}
        else:
            weights = {self.join: 16, self.start: 3, self.wait: len(self.wish), self.edit: 2}
        weights |= {self.withdraw: 1.5, self.restart: 1, self.remove: 0.5, self.cancel: 0.3}
        return self.chance.choices(list(weights), list(weights.values()))[0]

    def check_the_deal(self, deliberate):
        """Everyone who was promised a place has one, and nobody else, unless they asked just now."""
        dealt = self.event.progress.rounds[-1]
        numbers = {number for table in dealt.tables for number in table} | {dealt.bye}
        for person, said in self.said.items():
            if not deliberate or said != "check in":
                assert (self.event.entrant(person.id).number in numbers) == (said in PROMISED_A_SEAT), said

    def notice_the_absent(self):
        for person in (person for person, wish in self.wish.items() if wish == "in"):
            entrant = self.event.entrant(person.id)
            if entrant.presence is Presence.ABSENT:
                self.wish[person] = "away" if entrant.number in self.event.ever_seated else "missed"

    def real_state(self, person):
        event, wish = self.event, self.wish[person]
        if self.table_of(person):
            return "hand"
        if wish == "removed":
            return wish
        if not event.live:
            return "over" if event.phase is Phase.FINISHED else "off"
        if wish != "in":
            return wish
        if event.phase is Phase.CHECK_IN and self.joined_at[person] < event.progress.fresh_from:
            return "check in"
        if not event.started:
            return "signed up"
        if event.phase is Phase.ROUND and event.progress.rounds[-1].bye == event.entrant(person.id).number:
            return "bye"
        return "next round" if self.rounds < 3 else "played all"

    async def check(self, step):
        await self.read()
        if len(self.event.progress.rounds) > self.rounds:
            self.rounds += 1
            self.check_the_deal(step == self.join)
        self.notice_the_absent()
        for person in self.wish:
            real = self.real_state(person)
            message, since = self.latest.get(person, (None, 0))
            if message and self.now - since < TOKEN_LIFE - 60:
                assert claim(message) == real, (step.__name__, text(message))
            self.keep(person, await self.club.slash(person, "hand"))
            self.said[person] = claim(message := self.latest[person][0])
            assert self.said[person] == real, (step.__name__, text(message))
            self.met[self.said[person]] += 1
            for number in re.findall(r"(?:in for|Join to play) round (\d+)", text(message)):
                assert int(number) == self.rounds + 1


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
async def test_every_entrant_reads_their_real_state_after_every_step(club, monkeypatch, seed):
    monkeypatch.setattr(painter.Painter, "may_upload", lambda self, server_id: False)
    chance, met = random.Random(seed), Counter()
    for event_id in range(1, NIGHTS + 1):
        night = Night(club, chance)
        await night.open(event_id)
        for _ in range(MOST_STEPS):
            await (step := night.choose())()
            await night.check(step)
            if not night.event.live:
                break
        else:
            await night.cancel()
        met += night.met
    assert len(met) >= 8, met
