"""What `starts` suggests as one types."""

from datetime import datetime
from typing import cast
from zoneinfo import ZoneInfo

import discord
from discord import app_commands

from bot.cogs.base import HallCog
from bot.sessions.events.start_suggestions import moment_in_words, suggested_starts


async def suggest_starts(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Discord may send a choice's name in place of its value, so `read_start` reads both."""
    cog = cast(HallCog, getattr(interaction.command, "binding", None))
    await cog.desk.speak_to_reader(interaction)
    zone = ZoneInfo((await cog.sessions.servers.house_rules(interaction.guild_id or 0)).timezone)
    return [
        app_commands.Choice(
            name=moment_in_words(moment, zone), value=datetime.fromtimestamp(moment, zone).isoformat()
        )
        for moment in suggested_starts(typed, cog.sessions.clock.now(), zone)
    ]
