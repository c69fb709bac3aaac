from typing import Final

import discord

MINUTES_BEFORE_A_THREAD_HIDES: Final = 4320


async def start_thread(channel: discord.TextChannel, name: str) -> discord.Thread:
    """A thread that everyone in the channel can see. An announcement channel takes only its own kind."""
    kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    return await channel.create_thread(
        name=name, type=kind, auto_archive_duration=MINUTES_BEFORE_A_THREAD_HIDES
    )
