"""Which language a message is in: its reader's if it is private, and its server's if it is public."""

import discord

from bot.languages import find_language
from bot.sessions.servers import Servers
from bot.table import Preferences
from games.core.language import ENGLISH, Language


def reader_language(interaction: discord.Interaction, preferences: Preferences) -> Language:
    return find_language(preferences.language or interaction.locale.value)


class ServerLanguages:
    def __init__(self, client: discord.Client, servers: Servers) -> None:
        self._client = client
        self._servers = servers

    async def of(self, server_id: int) -> Language:
        if chosen := await self._servers.language(server_id):
            return find_language(chosen)
        guild = self._client.get_guild(server_id)
        return find_language(guild.preferred_locale.value) if guild else ENGLISH
