from typing import Final

import discord

MINUTES_BEFORE_A_THREAD_HIDES: Final = 4320


class ThreadStarted(Exception):
    """Carries Discord's answer past discord.py, which must not see its headers. `LongLimits` raises it."""

    def __init__(self, thread_id: int) -> None:
        self.id = thread_id


async def start_thread(channel: discord.TextChannel, name: str) -> int:
    """Gives the id of a public thread. An announcement channel takes only its own kind."""
    kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    try:
        thread = await channel.create_thread(
            name=name, type=kind, auto_archive_duration=MINUTES_BEFORE_A_THREAD_HIDES
        )
    except ThreadStarted as started:
        return started.id
    return thread.id
