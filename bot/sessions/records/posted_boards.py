"""The leaderboard that a server keeps up in a channel."""

from collections.abc import Callable

from bot.sessions.feature import Core, Feature
from bot.sessions.records.records import BoardQuery, Leaderboard, Records
from bot.storage.records import posted_boards
from bot.storage.records.posted_boards import PostedBoard
from bot.storage.records.standings import BOARD_CHANGED
from bot.table import Person


class PostedBoards(Feature):
    def __init__(self, core: Core, records: Records) -> None:
        super().__init__(core)
        self._records = records
        # Each hears the id of a server whose board may have changed.
        self.listeners: list[Callable[[int], None]] = []
        core.database.subscribe(BOARD_CHANGED, lambda server_id: self._tell(int(server_id)))

    async def resume(self) -> None:
        for server_id in await posted_boards.servers_with_one(self._reader):
            self._tell(server_id)

    async def standings(self, server_id: int) -> Leaderboard:
        return await self._records.leaderboard(Person(server_id, 0, ""), BoardQuery(by_net=True))

    async def of(self, server_id: int) -> PostedBoard | None:
        return await posted_boards.read(self._reader, server_id)

    async def keep(self, board: PostedBoard, *, is_new: bool = False) -> PostedBoard | None:
        """Gives the one that was stored before. An edit does not bring back a board that was replaced."""
        async with self._database.transaction(board.server_id) as connection:
            before = await posted_boards.read(connection, board.server_id)
            if is_new or (before and before.message_id == board.message_id):
                await posted_boards.write(connection, board)
        return before

    async def end(self, board: PostedBoard) -> None:
        await posted_boards.drop(self._database.writer, board)

    def _tell(self, server_id: int) -> None:
        for listener in self.listeners if self._core.shards.is_ours(server_id) else ():
            listener(server_id)
