import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import discord
import pytest

from bot.cogs import desk


@pytest.mark.parametrize(
    ("people", "admitted"),
    [(1, desk.MOST_FOR_A_PERSON), (300, desk.MOST_FOR_A_SERVER)],
    ids=["person", "server"],
)
async def test_presses_that_hang_leave_room_for_everyone_else(hall, monkeypatch, people, admitted):
    reply, stuck, served = AsyncMock(), asyncio.Event(), []
    monkeypatch.setattr(desk, "Reply", lambda *_: reply)
    hall.settings.presses_per_second = 1000
    front = desk.Desk(hall.sessions, Mock(painter=Mock(behind=False)), hall.settings)

    async def handler(request):
        served.append(request.person.server_id)
        if request.person.server_id == 1:
            await stuck.wait()

    def press(server_id, user_id):
        user = SimpleNamespace(id=user_id, display_name="Someone")
        interaction = Mock(guild_id=server_id, user=user, locale=discord.Locale.british_english)
        return asyncio.create_task(front.serve(interaction, handler))

    flood = [press(1, 1000 + number % people) for number in range(300)]
    await press(2, 7)
    hall.sessions.capacity.check_room()
    stuck.set()
    await asyncio.gather(*flood)
    assert (served.count(1), served.count(2)) == (admitted, 1)
    assert [call.args[0][:14] for call in reply.say.call_args_list] == ["I am very busy"] * (300 - admitted)
