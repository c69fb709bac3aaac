"""The gateway stays open until the last, so its events can arrive while the bot is closing."""

import asyncio

import pytest
from discord.ext import commands


@pytest.mark.parametrize("event", ["ready", "guild_remove"])
async def test_an_event_after_the_database_has_closed_is_let_go(club, errors_logged, monkeypatch, event):
    arguments = [club.env.bot.guilds[0]] if event == "guild_remove" else []
    close_gateway = commands.AutoShardedBot.close

    async def close_after_the_event(bot):
        before = asyncio.all_tasks()
        bot.dispatch(event, *arguments)
        await asyncio.gather(*asyncio.all_tasks() - before)
        await close_gateway(bot)

    with monkeypatch.context() as patch:
        patch.setattr(commands.AutoShardedBot, "close", close_after_the_event)
        await club.stop()
    assert not errors_logged


async def test_the_database_stays_open_until_the_start_has_finished(club, monkeypatch):
    bot = club.env.bot
    begun, start, finished = asyncio.Event(), bot.sessions.start, []

    async def start_slowly():
        begun.set()
        await asyncio.sleep(0.3)
        await start()
        finished.append(True)

    monkeypatch.setattr(bot.sessions, "start", start_slowly)
    starting = asyncio.create_task(bot.on_ready())
    await begun.wait()
    await club.stop()
    await starting
    assert finished
