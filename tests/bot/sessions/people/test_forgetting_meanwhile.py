"""`/forget-me` is let in at each of the database calls of every kind of work that stores a person."""

import asyncio
import random
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import replace
from itertools import count

import pytest

from bot.sessions.events import Manager
from bot.sessions.events.planning import EventWishes
from bot.sessions.lobbies import Wishes
from bot.sessions.refusals import JustErased
from bot.storage.engine.layout import METADATA
from bot.table import Person
from games.core.errors import Refusal
from games.registry import find_game
from tests import tally
from tests.bot.hall import CHANNEL

NAME, STAKE = "Quillfeather", "Quillfeather's hat"
FIRST_ID = 0x0123456789ABC000
IDS_OF_THINGS = {
    "server_id",
    "channel_id",
    "message_id",
    "ping_id",
    "table_id",
    "event_id",
    "calendar_id",
    "podium_channel_id",
}


@pytest.fixture(autouse=True)
def quick_games(hall, monkeypatch):
    async def search_here(search, priority, user_id):
        return search()

    monkeypatch.setattr(tally, "ROUNDS", 1)
    monkeypatch.setattr("bot.sessions.daily.par.Par.want", lambda self, day: None)
    monkeypatch.setattr(hall.sessions.computers.pool, "workers", 1)
    monkeypatch.setattr(hall.sessions.computers.pool, "run", search_here)


class Club:
    """A server of its own, where `quill` is to be forgotten. Each kind of work is set up, and returned."""

    def __init__(self, hall, server_id):
        self.hall, self.sessions, self.lobbies = hall, hall.sessions, hall.lobbies
        self.quill = Person(server_id, FIRST_ID + server_id, NAME)
        self.others = [Person(server_id, 100 * server_id + n, f"Player {n}") for n in range(6)]
        self.ann, self.bob = self.others[:2]

    async def finished(self, *people, stake=STAKE):
        table_id = await self.hall.start(*people, stake=stake)
        await self.hall.play.play_out(table_id)
        return table_id

    async def event(self, organiser, *entrants, **wishes):
        event = await self.sessions.events.create(
            Manager(organiser), CHANNEL, tally.BOX, EventWishes(rounds=1, **wishes)
        )
        for person in entrants:
            await self.sessions.events.join(event.id, person)
        return event.id

    async def last_table_of(self, event_id, organiser):
        await self.sessions.events.start(event_id, Manager(organiser))
        await self.hall.wait()
        (table,) = (await self.sessions.events.overview(event_id)).tables.values()
        return table.id


KINDS = []


def kind(set_up):
    KINDS.append(set_up)
    return set_up


@kind
async def opening_a_lobby(club):
    return lambda: club.lobbies.open(club.quill, CHANNEL, tally.BOX, Wishes(stake=STAKE, opponent=club.ann))


@kind
async def being_invited(club):
    return lambda: club.lobbies.open(club.ann, CHANNEL, tally.BOX, Wishes(opponent=club.quill))


@kind
async def joining(club):
    lobby = await club.hall.lobby(club.ann)
    return lambda: club.lobbies.join(lobby, club.quill)


@kind
async def accepting(club):
    lobby = await club.hall.lobby(club.ann, opponent=club.quill, stake=STAKE)
    return lambda: club.lobbies.join(lobby, club.quill)


@kind
async def declining(club):
    lobby = await club.hall.lobby(club.ann, opponent=club.quill)
    return lambda: club.lobbies.decline(lobby, club.quill)


@kind
async def being_removed(club):
    lobby = await club.hall.lobby(club.ann, club.quill, stake=STAKE)
    return lambda: club.lobbies.remove_person(lobby, club.ann, club.quill.user_id)


@kind
async def splitting_a_lobby(club):
    lobby = await club.hall.lobby(*club.others, club.quill, stake=STAKE)
    return lambda: club.lobbies.start(lobby, club.ann)


@kind
async def a_rematch(club):
    table_id = await club.finished(club.ann, club.quill, stake="")
    return lambda: club.lobbies.rematch(table_id, club.ann, CHANNEL)


@kind
async def another_game(club):
    table_id = await club.finished(club.ann, club.quill)
    return lambda: club.lobbies.rematch(table_id, club.quill, CHANNEL, find_game("havoc"))


@kind
async def a_rematch_that_has_only_their_stake(club):
    first = await club.finished(club.ann, club.bob, club.quill)
    second, _ = await club.lobbies.rematch(first, club.ann, CHANNEL)
    await club.lobbies.join(second.id, club.bob)
    await club.lobbies.start(second.id, club.ann)
    await club.hall.play.play_out(second.id)
    return lambda: club.lobbies.rematch(second.id, club.ann, CHANNEL)


@kind
async def a_change_of_mind_that_splits_a_rematch(club):
    table_id = await club.finished(*club.others, stake="")
    await club.sessions.latecomers.deal_in_next(table_id, club.quill)
    lobby, _ = await club.lobbies.rematch(table_id, club.ann, CHANNEL)
    for person in club.others[1:]:
        await club.lobbies.join(lobby.id, person)
    await club.lobbies.decline(lobby.id, club.quill)
    return lambda: club.lobbies.join(lobby.id, club.quill)


@kind
async def coming_late(club):
    table_id = await club.hall.start(club.ann, club.bob)
    return lambda: club.sessions.latecomers.deal_in_next(table_id, club.quill)


@kind
async def a_rematch_that_they_came_late_for(club):
    table_id = await club.finished(club.ann, club.bob, stake="")
    await club.sessions.latecomers.deal_in_next(table_id, club.quill)
    return lambda: club.lobbies.rematch(table_id, club.ann, CHANNEL)


@kind
async def someone_coming_late_to_their_table(club):
    table_id = await club.finished(club.ann, club.quill)
    return lambda: club.sessions.latecomers.deal_in_next(table_id, club.bob)


@kind
async def a_last_move(club):
    table_id = await club.hall.start(club.ann, club.quill, stake=STAKE)
    for _ in range(3):
        await club.hall.move(table_id)
    table, mover = await club.hall.get(table_id), await club.hall.on_turn(table_id)
    return lambda: club.hall.play.step(table_id, mover, table.decision(table.awaited[0]), ("pass",))


@kind
async def a_new_nickname(club):
    await club.hall.lobby(club.ann, club.quill)
    return lambda: club.sessions.nicknames.notice(replace(club.quill, name=f"Sir {NAME}"))


@kind
async def a_preference(club):
    return lambda: club.sessions.people.choose(club.quill.user_id, full_text=True)


@kind
async def an_alert(club):
    return lambda: club.sessions.alerts.choose(club.quill, "tally", wanted=True)


@kind
async def being_alerted(club):
    await club.sessions.alerts.choose(club.quill, "tally", wanted=True)
    lobby = await club.hall.get(await club.hall.lobby(club.ann))
    return lambda: club.sessions.alerts.claim(lobby, [club.quill.user_id])


@kind
async def beginning_the_daily(club):
    return lambda: club.sessions.daily.table_for(club.quill, CHANNEL)


@kind
async def ending_the_daily(club):
    table = await club.sessions.daily.table_for(club.quill, CHANNEL)
    return lambda: club.hall.play.leave(table.id, club.quill)


@kind
async def a_review(club):
    table = await club.hall.played({club.ann: 1, club.quill: 2})
    return lambda: club.sessions.reviews.of(table.id, club.quill, asyncio.Queue().put)


@kind
async def being_unlisted(club):
    await club.finished(club.ann, club.quill)
    return lambda: club.sessions.unlisting.set_listed(club.quill, False)


@kind
async def winning_a_season(club):
    await club.hall.played({club.ann: 1, club.quill: 2})
    return lambda: club.sessions.servers.start_season(club.quill.server_id, 2)


@kind
async def creating_an_event(club):
    return lambda: club.event(club.quill, name=f"{NAME}'s night")


@kind
async def signing_up(club):
    event_id = await club.event(club.ann)
    return lambda: club.sessions.events.join(event_id, club.quill)


@kind
async def dealing_a_round(club):
    event_id = await club.event(club.ann, club.ann, club.bob, club.quill)
    return lambda: club.sessions.events.start(event_id, Manager(club.ann))


@kind
async def an_events_finish_and_next_week(club):
    event_id = await club.event(
        club.quill, club.ann, club.quill, name=f"{NAME}'s night", starts="friday 8pm", weekly=True
    )
    table_id = await club.last_table_of(event_id, club.quill)
    return lambda: club.hall.play.play_out(table_id)


# A timer or a table's end sets these off, so no desk watches over them.
UNASKED = (dealing_a_round, an_events_finish_and_next_week)


class Interleaving:
    """Starts an erasure at one of the work's database calls, and holds that call back while it gets ahead."""

    def __init__(self, hall, monkeypatch, is_a_request):
        self._hall, database = hall, hall.sessions.database
        self._desk = hall.sessions.tables.erasures.watching if is_a_request else nullcontext
        self._in_a_transaction = set()
        self._at = self._erasure = None
        self.calls = self._erasures_calls = self._erasures_open_calls = 0
        monkeypatch.setattr(database, "transaction", self._watched_transaction(database.transaction))
        for owner, name in ((database.reader, "fetch"), (database, "write")):
            monkeypatch.setattr(owner, name, self._watched(getattr(owner, name)))

    async def run(self, work, user_id=None, at=None, head_start=None):
        """`head_start` is in the erasure's own calls. With none, it goes as far as the work's locks allow."""
        self._user_id, self._at, self._head_start, self._erasure = user_id, at, head_start, None
        self.calls = self._erasures_calls = 0
        with suppress(Refusal) if user_id else nullcontext(), self._desk():
            await work()
        await self._hall.wait()
        self._at = None
        if user_id:
            await (self._erasure or self._hall.sessions.privacy.forget(user_id))
            await self._hall.wait()

    def _watched(self, call):
        async def watched(*arguments):
            async with self._call():
                return await call(*arguments)

        return watched

    def _watched_transaction(self, transaction):
        @asynccontextmanager
        async def watched(*arguments):
            async with self._call(), transaction(*arguments) as connection:
                self._in_a_transaction.add(asyncio.current_task())
                try:
                    yield connection
                finally:
                    self._in_a_transaction.remove(asyncio.current_task())

        return watched

    @asynccontextmanager
    async def _call(self):
        is_erasure = asyncio.current_task() is self._erasure
        if is_erasure:
            self._erasures_calls += 1
        elif asyncio.current_task() not in self._in_a_transaction:
            self.calls += 1
            if self.calls == self._at:
                await self._let_the_erasure_in()
        self._erasures_open_calls += is_erasure
        try:
            yield
        finally:
            self._erasures_open_calls -= is_erasure

    async def _let_the_erasure_in(self):
        self._erasure = asyncio.create_task(self._hall.sessions.privacy.forget(self._user_id))
        idle_turns = 0
        # One that has long asked nothing of the database is waiting for a lock that the work holds.
        while idle_turns < 20 and not self._erasure.done() and self._erasures_calls != self._head_start:
            idle_turns = 0 if self._erasures_open_calls else idle_turns + 1
            await asyncio.sleep(0.0001 if self._erasures_open_calls else 0)


async def columns_holding(hall, person):
    traces = (str(person.user_id), person.name, repr(person.user_id.to_bytes(8, "big"))[2:-1])
    return {
        f"{table.name}.{column}"
        for table in METADATA.tables.values()
        for row in await hall.query(table.select())
        for column, cell in zip(table.c.keys(), row, strict=True)
        if any(trace in str(cell) for trace in traces)
    }


@pytest.mark.parametrize("set_up", KINDS)
async def test_work_that_began_before_an_erasure_leaves_no_trace_after_it(hall, monkeypatch, set_up):
    interleaving = Interleaving(hall, monkeypatch, is_a_request=set_up not in UNASKED)
    chance = random.Random(set_up.__name__)
    clubs = (Club(hall, server_id) for server_id in count(1))
    club = next(clubs)
    await interleaving.run(await set_up(club))
    calls = interleaving.calls
    assert calls and await columns_holding(hall, club.quill)
    await hall.sessions.privacy.forget(club.quill.user_id)

    moments = [(at, None) for at in range(1, calls + 1)]
    moments += [(chance.randint(1, calls), chance.randint(1, 4)) for _ in range(2)]
    for (at, head_start), club in zip(moments, clubs, strict=False):
        await interleaving.run(await set_up(club), club.quill.user_id, at, head_start)
        assert await columns_holding(hall, club.quill) == set(), (at, head_start)


async def test_those_kinds_of_work_fill_every_column_that_can_hold_a_person(hall):
    filled = set()
    for server_id, set_up in enumerate(KINDS, 1):
        club = Club(hall, server_id)
        await (await set_up(club))()
        await hall.wait()
        filled |= await columns_holding(hall, club.quill)
    of_people = {
        f"{table.name}.{column}"
        for table in METADATA.tables.values()
        for column in table.c.keys()  # noqa: SIM118
        if column == "name" or (column.endswith("_id") and column not in IDS_OF_THINGS)
    }
    # A ban is meant to outlast an erasure.
    assert filled == of_people - {"facts.name", "bans.user_id"} | {"tables.stake"}


@pytest.mark.parametrize("set_up", [joining, a_preference, an_alert, beginning_the_daily, signing_up])
async def test_a_later_request_is_a_fresh_start_whoever_else_is_erased_meanwhile(hall, set_up):
    club = Club(hall, 1)
    work = await set_up(club)
    await hall.sessions.privacy.forget(club.quill.user_id)
    await hall.restart()
    club.sessions, club.lobbies = hall.sessions, hall.lobbies
    with hall.sessions.tables.erasures.watching():
        await hall.sessions.privacy.forget(club.bob.user_id)
        await work()
    assert await columns_holding(hall, club.quill)


@pytest.mark.parametrize("set_up", [a_rematch, a_rematch_that_they_came_late_for])
async def test_a_table_that_is_still_in_memory_after_the_erasure_brings_nobody_back(
    hall, monkeypatch, set_up
):
    club = Club(hall, 1)
    work = await set_up(club)
    monkeypatch.setattr(hall.sessions.tables, "unload", lambda table_ids: None)
    await hall.sessions.privacy.forget(club.quill.user_id)
    with hall.sessions.tables.erasures.watching(), pytest.raises(JustErased):
        await work()
    assert await columns_holding(hall, club.quill) == set()


async def test_an_erasure_that_this_process_has_not_heard_of_stops_the_work_under_way_but_no_later_work(hall):
    club, erasures = Club(hall, 1), hall.sessions.tables.erasures
    work = await joining(club)
    with erasures.watching():
        await hall.sessions.remember("erasures", 1)
        with pytest.raises(JustErased):
            await work()
    assert await columns_holding(hall, club.quill) == set()
    with erasures.watching():
        await work()
    assert await columns_holding(hall, club.quill) == {"people.user_id", "people.name", "seats.user_id"}
