"""The largest event that one member can make, and that member's presses on it."""

import asyncio

from benchmarks.crowd.figures import Report
from benchmarks.crowd.pests import Pest
from benchmarks.crowd.process import until
from benchmarks.databases import Store, query
from benchmarks.loopback.server import Loopback
from benchmarks.loopback.world import Interaction, Message
from bot.events import MOST_COMPUTERS

ROUNDS = 5
JOINS_A_SECOND = 8


class League:
    """The member enters and adds every computer allowed, then presses Start now and keeps pressing Join."""

    _message: Message

    def __init__(self, discord: Loopback) -> None:
        self._discord = discord
        self._channel_id = discord.add_channel(discord.add_server())
        self._member = discord.snowflake()
        self._joiner = Pest(lambda _: self._press("ch:eventjoin:"), JOINS_A_SECOND)

    async def set_up(self) -> None:
        message = await self._discord.slash(
            self._member, self._channel_id, "event create", game="sword-shield", pace="slow", rounds=ROUNDS
        ).answer
        assert message is not None
        self._message = message
        panel = await self._discord.slash(self._member, self._channel_id, "event edit").answer
        assert panel is not None
        await self._make("ch:eventjoin:", message)
        for _ in range(MOST_COMPUTERS):
            await self._make("ch:eventcomputer:", panel)

    async def go(self, seconds_to_wait: float) -> None:
        await asyncio.sleep(seconds_to_wait)
        self._press("ch:eventstart:")
        await self._joiner.go()

    def report(self, database: Store) -> Report:
        """What the event came to is the bot's own record."""
        ((entrants,),) = query(database, "SELECT count(*) FROM entrants")
        server_id = self._discord.server_of[self._channel_id]
        ((tables,),) = query(database, f"SELECT count(*) FROM tables WHERE server_id = {server_id}")
        return {"event_entrants": entrants, "event_tables": tables, "event_joins": len(self._joiner.sent)}

    async def _make(self, button: str, message: Message) -> None:
        press = self._discord.press(self._member, message, message.buttons(button)[0])
        await asyncio.sleep(1 / JOINS_A_SECOND)
        await until(lambda: press.acknowledged_at)

    def _press(self, button: str) -> Interaction:
        return self._discord.press(self._member, self._message, self._message.buttons(button)[0])
