"""Stands between the bot and the tests' PostgreSQL, and can cut the line at a commit."""

import asyncio
from contextlib import asynccontextmanager, suppress

from pydantic import SecretStr


class Relay:
    def __init__(self, port):
        self._port = port
        self._delivered = None
        self._lines = set()
        self._to_the_bot = set()
        self._open = True
        self.serving = set()

    def cut_at_the_next_commit(self, *, delivered):
        self._delivered = delivered

    def cut(self):
        """Only the bot's ends close, so the server does not know."""
        self._open = False
        for writer in self._to_the_bot:
            writer.close()

    def mend(self):
        self._open = True

    async def serve(self, from_bot, to_bot):
        if not self._open:
            to_bot.close()
            return
        self.serving.add(asyncio.current_task())
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        self._to_the_bot.add(to_bot)
        self._lines.add(to_server)
        answering = asyncio.create_task(self._answer(from_server, to_bot))
        with suppress(ConnectionError):
            while request := await from_bot.read(65536):
                if self._delivered is not None and b"COMMIT\0" in request:
                    delivered, self._delivered = self._delivered, None
                    self.cut()
                    if delivered:
                        to_server.write(request)
                    to_server.close()
                    break
                to_server.write(request)
        if self._open:
            to_server.close()
        answering.cancel()

    async def _answer(self, from_server, to_bot):
        with suppress(ConnectionError):
            while answer := await from_server.read(65536):
                to_bot.write(answer)
        to_bot.close()

    def close(self):
        for writer in self._lines | self._to_the_bot:
            writer.close()


@asynccontextmanager
async def relayed(postgres, url):
    relay = Relay(postgres.port)
    async with await asyncio.start_server(relay.serve, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        relay.url = SecretStr(url.get_secret_value().replace(f":{postgres.port}/", f":{port}/"))
        yield relay
        relay.cut()
        relay.close()
        await asyncio.gather(*relay.serving)
