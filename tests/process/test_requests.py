"""What the bot's own client puts on the wire, and when it lets the next request go."""

import asyncio

import discord
import pytest

from benchmarks.crowd.process import until
from benchmarks.loopback.world import BOT_TOKEN, Route
from bot.app import create_bot
from bot.runtime.clock import Clock
from bot.settings import Settings
from bot.ui.delivery.requests.pacer import Pacer
from bot.ui.delivery.requests.painter import assemble
from bot.ui.screen import Accent, Button, Download, Entry, Image, Item, Menu, Screen
from games.core.scene import Tone

EVERY_BLOCK = Screen(
    "Words",
    [Button("Go", "go", Tone.MAIN, "💡"), Button("Stop", "stop", Tone.BAD, enabled=False)],
    Image(bytes, "A table"),
    Entry("Beside", Button("Open", "open")),
    Download("replay.json", b"{}"),
    Menu("menu", (Item("One", "1", "The first", chosen=True), Item("Two", "2")), "Pick"),
    accent=Accent.GOLD,
)
GO = {"type": 2, "style": 1, "label": "Go", "custom_id": "go", "emoji": {"name": "💡"}}
STOP = {"type": 2, "style": 4, "label": "Stop", "custom_id": "stop", "disabled": True}
OPEN = {"type": 2, "style": 2, "label": "Open", "custom_id": "open"}
ONE = {"label": "One", "value": "1", "description": "The first", "default": True}
MENU = {"type": 3, "custom_id": "menu", "placeholder": "Pick", "min_values": 1, "max_values": 1}
EVERY_COMPONENT = [
    {"type": 10, "content": "Words"},
    {"type": 1, "components": [GO, STOP]},
    {"type": 12, "items": [{"media": {"url": "attachment://picture.png"}, "description": "A table"}]},
    {"type": 9, "components": [{"type": 10, "content": "Beside"}], "accessory": OPEN},
    {"type": 13, "file": {"url": "attachment://replay.json"}},
    {"type": 1, "components": [MENU | {"options": [ONE, {"label": "Two", "value": "2"}]}]},
]


def without_defaults(part):
    if isinstance(part, list):
        return [without_defaults(each) for each in part]
    if isinstance(part, dict):
        return {key: without_defaults(value) for key, value in part.items() if value and key != "required"}
    return part


@pytest.fixture
async def channel(hall, tmp_path, monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", hall.discord.api)
    async with create_bot(Settings(database=tmp_path / "cardhall.db")) as bot:
        await bot.login(BOT_TOKEN)
        yield bot.get_partial_messageable(hall.discord.add_channel(hall.discord.add_server()))


async def test_every_kind_of_block_reaches_discord_when_sent_and_when_edited(hall, channel):
    payload = assemble(EVERY_BLOCK, b"picture")
    message = await channel.send(**payload.to_send())
    await channel.get_partial_message(message.id).edit(**payload.to_edit())
    assert [call.route for call in hall.calls[-2:]] == [Route.SEND, Route.EDIT]
    for call in hall.calls[-2:]:
        (container,) = without_defaults(call.json["components"])
        assert container == {"type": 17, "accent_color": 0xFCD048, "components": EVERY_COMPONENT}
        assert call.uploads == {"replay.json": 2, "picture.png": 7}
        assert call.json["allowed_mentions"]["parse"] == []
    assert payload.view.is_finished()


async def test_a_ticket_is_free_once_discord_has_answered_though_its_channel_must_then_wait(hall, channel):
    hall.discord.conditions.channel_requests, hall.discord.conditions.channel_seconds = 1, 25
    pacer = Pacer(Clock(), requests_a_second=1)

    async def send():
        async with pacer.request():
            await channel.send(**assemble(Screen("Hello")).to_send())

    sending = asyncio.create_task(send())
    await until(lambda: hall.calls[-1].route is Route.SEND)
    async with pacer.request():
        assert not sending.done()
    sending.cancel()
