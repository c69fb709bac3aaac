import asyncio

from bot.runtime.background import Background
from tests.fake_clock import FakeClock


async def beginnings(pieces):
    """When each piece began. A piece is its server and the seconds that it takes."""
    clock = FakeClock()
    background, start = Background(clock), clock.now()

    async def work(server_id, seconds):
        async with background.turn(server_id):
            began = clock.now() - start
            await clock.sleep(seconds)
        return began

    working = asyncio.gather(*(work(*piece) for piece in pieces))
    while not working.done():
        for _ in range(10):
            await asyncio.sleep(0)
        clock.ring_next(clock.now() + 100)
    return working.result()


async def test_a_piece_is_followed_by_a_rest_as_long_as_itself_up_to_a_second():
    assert await beginnings([(1, 0.25), (2, 0.5), (3, 10), (4, 1)]) == [0, 0.5, 1.5, 12.5]


async def test_servers_take_turns():
    assert await beginnings([(1, 1), (1, 1), (1, 1), (2, 1)]) == [0, 4, 6, 2]
