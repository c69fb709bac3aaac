"""Which language a message is in: its reader's if it is private, and its server's if it is public."""

import discord

from bot.languages import find_language
from bot.sessions.servers import Servers
from bot.table import Preferences
from games.core.language import ENGLISH, Language


def reader_language(interaction: discord.Interaction, preferences: Preferences) -> Language:
    return find_language(preferences.language or interaction.locale.value)


async def server_language(
    client: discord.Client, servers: Servers, server_id: int, reported: discord.Locale | None = None
) -> Language:
    """`reported` is an interaction's word for it, which comes even from a server that the bot is not in."""
    guild = client.get_guild(server_id)
    own = guild.preferred_locale if guild else reported
    return find_language(await servers.language(server_id) or (own.value if own else ENGLISH.code))
