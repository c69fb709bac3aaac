"""Two session managers on one database, each with one shard of two."""

import asyncio
from dataclasses import replace

import pytest

from bot.sessions.processes.claims import OtherShardCount, ShardTaken
from bot.sessions.refusals import JustErased
from bot.storage.engine.database import tell
from bot.storage.tables import uptimes
from bot.table import FORGOTTEN, Status
from tests.bot.hall import ANN, BOB, CY, Hall, result_of
from tests.bot.sessions.processes.test_shards import EVEN, ODD, pair_in, reshard, seconds_left

PATIENCE = 30


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not await condition():
            await asyncio.sleep(0.01)


@pytest.fixture
async def there(hall):
    """The process of the second shard. `hall` is left with the first."""
    await reshard(hall, 2, [0])
    there = Hall(hall.settings.model_copy(update={"shard_ids": [1]}))
    await there.open()
    yield there
    await there.sessions.close()


async def shown_without_ann(hall, table_id):
    async def announced():
        return any(each.id == table_id and each.seat_of(ANN.user_id) is None for each in hall.announced)

    await eventually(announced)
    return await hall.get(table_id)


async def three_at_a_table(hall):
    return await hall.start(*pair_in(ODD), replace(CY, server_id=ODD))


async def test_someone_is_forgotten_at_the_live_tables_of_a_shard_that_is_down(hall):
    await reshard(hall, 2)
    duel, of_three = await hall.start(*pair_in(ODD)), await three_at_a_table(hall)
    await hall.wait(100)
    await reshard(hall, 2, [0])
    hall.announced.clear()
    await hall.sessions.privacy.forget(ANN.user_id)
    before = await hall.query("SELECT id, revision FROM tables ORDER BY id")
    await hall.wait(1000)
    assert hall.announced == []
    assert await hall.query("SELECT id, revision FROM tables ORDER BY id") == before
    assert await hall.query(f"SELECT 1 FROM people WHERE user_id = {ANN.user_id}") == []

    await reshard(hall, 2, [1])
    assert result_of(await hall.get(duel), BOB).place == 1
    await hall.wait()
    table = await hall.get(of_three)
    # If it was her turn, a stand-in has played it, and the next person's time is whole.
    assert await seconds_left(hall, of_three) == [120 if table.play.moves else 20]


async def test_a_process_takes_up_only_its_own_shards_messages(hall):
    await reshard(hall, 2)
    _, theirs = await hall.start(*pair_in(EVEN)), await hall.start(*pair_in(ODD))
    await reshard(hall, 2, [1])
    assert [post.table_id for post in await hall.sessions.posts.unsettled()] == [theirs]


@pytest.mark.postgres
async def test_a_request_under_way_in_another_process_does_not_store_them_again(hall, there):
    ann, bob = pair_in(ODD)
    lobby = await there.lobby(bob)
    with there.sessions.tables.erasures.watching():
        await hall.sessions.privacy.forget(ann.user_id)
        with pytest.raises(JustErased):
            await there.lobbies.join(lobby, ann)
    with there.sessions.tables.erasures.watching():
        assert (await there.lobbies.join(lobby, ann)).present == {ann.user_id, bob.user_id}


@pytest.mark.postgres
async def test_someone_is_forgotten_in_the_memory_and_on_the_screens_of_a_running_process(hall, there):
    ann, bob = pair_in(ODD)
    finished = await there.played({ann: 1, bob: 2})
    live = await there.start(ann, bob)
    await there.sessions.people.choose(ANN.user_id, full_text=True)
    assert (await there.sessions.people.preferences(ANN.user_id)).full_text
    heard = asyncio.Queue()
    there.sessions.privacy.on_forgotten.append(heard.put_nowait)

    await hall.sessions.privacy.forget(ANN.user_id)
    assert (await shown_without_ann(there, live)).status is Status.FINISHED
    assert await asyncio.wait_for(heard.get(), PATIENCE) == ANN.user_id
    assert {player.name for player in (await there.get(finished.id)).players} == {FORGOTTEN, "Bob"}
    assert not (await there.sessions.people.preferences(ANN.user_id)).full_text
    assert hall.announced == []


@pytest.mark.postgres
async def test_forgetting_tries_again_when_the_owner_moves_first(hall, there):
    table_id = await three_at_a_table(there)
    save = hall.sessions.tables.save

    async def save_too_late(*arguments):
        monkeypatch.undo()
        await there.move(table_id)
        return await save(*arguments)

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(hall.sessions.tables, "save", save_too_late)
        await hall.sessions.privacy.forget(ANN.user_id)
    assert (await shown_without_ann(there, table_id)).play.moves


@pytest.mark.postgres
async def test_a_process_that_was_cut_off_catches_up_on_what_it_did_not_hear(hall, there, postgres):
    table_id = await there.start(*pair_in(ODD))
    await there.sessions.people.preferences(BOB.user_id)
    there.sessions.database._subscribers.clear()
    await hall.sessions.privacy.forget(ANN.user_id)
    await hall.sessions.people.choose(BOB.user_id, full_text=True)
    assert (await there.get(table_id)).live
    await asyncio.to_thread(postgres.stop)
    await asyncio.to_thread(postgres.start)
    assert not (await shown_without_ann(there, table_id)).live
    assert (await there.sessions.people.preferences(BOB.user_id)).full_text


@pytest.mark.postgres
async def test_a_choice_in_the_settings_reaches_the_other_process(hall, there):
    async def has_full_text():
        return (await there.sessions.people.preferences(ANN.user_id)).full_text

    assert not await has_full_text()
    await hall.sessions.people.choose(ANN.user_id, full_text=True)
    await eventually(has_full_text)


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("count", "ids", "refusal"),
    [(2, [0, 1], ShardTaken), (3, [2], OtherShardCount), (1, None, OtherShardCount)],
)
async def test_a_refused_process_changes_nothing_and_keeps_no_claim(hall, count, ids, refusal):
    await reshard(hall, 2, [1])
    facts = await hall.query("SELECT * FROM facts ORDER BY name")
    with pytest.raises(refusal):
        await Hall(hall.settings.model_copy(update={"shard_count": count, "shard_ids": ids})).open()
    assert await hall.query("SELECT * FROM facts ORDER BY name") == facts
    await reshard(hall, 2)


@pytest.mark.postgres
async def test_a_process_gives_way_if_the_count_changed_while_it_was_cut_off(hall):
    await uptimes.change_shard_count(hall.sessions.database.writer, 2)
    tell(hall.sessions.database.on_reconnect, set())
    reason = await asyncio.wait_for(hall.sessions.processes.displaced(), PATIENCE)
    assert isinstance(reason, OtherShardCount)
    assert hall.sessions.uptime.stopped and hall.sessions.uptime.readings() == {}
