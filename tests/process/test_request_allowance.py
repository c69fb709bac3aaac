"""The whole bot's allowance, as the settings give it, reaches the pacer of each process."""

import pytest
from discord.http import Route

from benchmarks.loopback.world import BOT_TOKEN
from bot.app import create_bot
from bot.ui.delivery.requests.pacer import Pacer


@pytest.mark.parametrize(
    ("chosen", "a_second"),
    [
        ({}, 49),
        ({"requests_per_second": 1201}, 1200),
        ({"shard_count": 7, "shard_ids": [2, 5]}, 14),
        ({"requests_per_second": 1201, "shard_count": 4, "shard_ids": [3]}, 300),
    ],
)
async def test_a_process_is_paced_at_its_shards_share_of_all_but_one_request(
    hall, settings, monkeypatch, chosen, a_second
):
    paces, make_pacer = [], Pacer.__init__

    def noting_the_pace(pacer, clock, requests_a_second):
        paces.append(requests_a_second)
        make_pacer(pacer, clock, requests_a_second)

    monkeypatch.setattr(Pacer, "__init__", noting_the_pace)
    monkeypatch.setattr(Route, "BASE", hall.discord.api)
    async with create_bot(settings.model_copy(update=chosen)) as bot:
        await bot.login(BOT_TOKEN)
    assert paces == [pytest.approx(a_second)]
