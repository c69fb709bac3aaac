import pytest

from benchmarks.crowd.process import PATIENCE
from benchmarks.loopback.server import Loopback
from benchmarks.loopback.world import Conditions
from tests.process.discord_rules import check_request
from tests.process.hall import Hall


@pytest.fixture
async def hall(tmp_path, database_url):
    """Discord is patient here, so that a busy machine fails no test. Every request is checked at the end."""
    conditions = Conditions(latency=0.002, seconds_to_acknowledge=PATIENCE, channel_requests=1000)
    async with Loopback(conditions) as discord:
        hall = Hall(discord, tmp_path, database_url)
        yield hall
    for call in hall.calls:
        check_request(call.method, call.path, call.json)
