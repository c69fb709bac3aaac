"""A shard is run by one process at a time, and all that run agree on the number of shards."""

from collections.abc import Iterable

from bot.runtime.shards import Shards
from bot.storage.engine.database import Database
from bot.storage.tables import uptimes
from games.core.errors import Refusal


class ShardTaken(Refusal):
    def __init__(self, shard: int) -> None:
        super().__init__(
            f"Another process is running shard {shard} on this database. "
            "Give each process its own CARDHALL_SHARD_IDS."
        )


class OtherShardCount(Refusal):
    def __init__(self, theirs: int, ours: int) -> None:
        super().__init__(
            f"The shard count is {theirs} for another process on this database, and {ours} for this one. "
            "Stop every process before changing CARDHALL_SHARD_COUNT."
        )


def claim_on(shard: int, count: int) -> str:
    return f"shard {shard} of {count}"


async def take_shards(database: Database, count: int | None, ids: Iterable[int] | None) -> Shards:
    """By default the count stays as it was, and all are taken. After a refusal, close the database."""
    async with database.transaction() as connection:
        old_count = await uptimes.shard_count(connection)
        count = count or old_count
        shards = Shards(count, tuple(sorted(set(ids or range(count)))))
        # Holding every old shard proves that nobody runs one.
        old_claims = [claim_on(shard, old_count) for shard in range(old_count) if count != old_count]
        for claim in old_claims:
            if not await database.claim(claim):
                raise OtherShardCount(old_count, count)
        for shard in shards.ours:
            if not await database.claim(claim_on(shard, count)):
                raise ShardTaken(shard)
        if count != old_count:
            await uptimes.change_shard_count(connection, count)
    for claim in old_claims:
        await database.release(claim)
    return shards
